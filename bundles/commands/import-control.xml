<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.commands" strategyOnMismatch="allowed">
  <allow pkg="io.dataxosgi.commands.display" local-only="true"/>
  <disallow pkg="io.dataxosgi.commands"/>

  <subpackage name="cli">
    <allow class="io\.dataxosgi\.commands\.[A-Z].*" regex="true"/>
    <allow pkg="io.dataxosgi.commands.display"/>
  </subpackage>
  <subpackage name="shell">
    <allow class="io\.dataxosgi\.commands\.[A-Z].*" regex="true"/>
  </subpackage>
</import-control>
