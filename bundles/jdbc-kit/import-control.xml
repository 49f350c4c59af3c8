<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- The layers, from the bottom up. Each names the lower ones that it may import. -->
<import-control pkg="io.dataxosgi.kit.jdbc" strategyOnMismatch="allowed">
  <allow pkg="io.dataxosgi.kit.jdbc" local-only="true"/>
  <disallow pkg="io.dataxosgi.kit.jdbc"/>

  <subpackage name="connect">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql)" regex="true"/>
  </subpackage>
  <subpackage name="catalog">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect)" regex="true"/>
  </subpackage>
  <subpackage name="types">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog)" regex="true"/>
  </subpackage>
  <subpackage name="read">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="split">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="write">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="vendor">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="schema">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="translate">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|types|schema|translate)" regex="true"/>
  </subpackage>
  <subpackage name="changes">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types)" regex="true"/>
  </subpackage>
  <subpackage name="dialect">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|read|split|write|schema|changes)" regex="true"/>
  </subpackage>
  <subpackage name="config">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|dialect)" regex="true"/>
  </subpackage>
  <subpackage name="source">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|read|split|schema|dialect|config)" regex="true"/>
  </subpackage>
  <subpackage name="migrate">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|schema|translate|config)" regex="true"/>
  </subpackage>
  <subpackage name="destination">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|write|schema|dialect|config|migrate)" regex="true"/>
  </subpackage>
  <subpackage name="guarantee">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|read|write|schema|dialect|config|migrate|destination)" regex="true"/>
  </subpackage>
  <subpackage name="verify">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|write|dialect|config|destination)" regex="true"/>
  </subpackage>
  <subpackage name="mirror">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|schema|changes|dialect|config|source|destination)" regex="true"/>
  </subpackage>
  <subpackage name="apply">
    <allow pkg="io\.dataxosgi\.kit\.jdbc\.(sql|connect|catalog|types|write|schema|translate|changes|dialect|config|migrate|destination|guarantee)" regex="true"/>
  </subpackage>
</import-control>
