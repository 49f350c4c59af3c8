<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.testkit" strategyOnMismatch="allowed">
  <disallow pkg="io.dataxosgi.testkit"/>

  <subpackage name="contract">
    <allow class="io\.dataxosgi\.testkit\.[A-Z].*" regex="true"/>
    <allow pkg="io.dataxosgi.testkit.contract"/>
  </subpackage>
</import-control>
