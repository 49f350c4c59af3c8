<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.plugin.mysql" strategyOnMismatch="allowed">
  <subpackage name="binlog">
    <disallow pkg="io.dataxosgi.plugin"/>
  </subpackage>
</import-control>
