<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.api" strategyOnMismatch="allowed">
  <disallow pkg="io.dataxosgi.api"/>

  <subpackage name="job">
    <allow pkg="io.dataxosgi.api.cluster"/>
    <allow pkg="io.dataxosgi.api.communication"/>
    <allow pkg="io.dataxosgi.api.plugin"/>
  </subpackage>
</import-control>
