<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.plugin.postgresql" strategyOnMismatch="allowed">
  <subpackage name="binary">
    <disallow pkg="io.dataxosgi.plugin"/>
    <disallow pkg="org.postgresql"/>
  </subpackage>
  <subpackage name="changes">
    <disallow pkg="io.dataxosgi.plugin"/>
  </subpackage>
</import-control>
