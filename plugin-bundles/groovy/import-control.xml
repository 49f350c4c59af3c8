<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- From the bottom: DataX's exception, the job's rules, DataX's cells and records, and the transformer. -->
<import-control pkg="io\.dataxosgi\.plugin|com\.alibaba\.datax" regex="true" strategyOnMismatch="allowed">
  <allow pkg="com.alibaba.datax.common.exception"/>
  <disallow pkg="com.alibaba.datax"/>
  <disallow pkg="io.dataxosgi.plugin"/>

  <subpackage name="common.element">
    <allow pkg="io.dataxosgi.plugin.groovy.rules"/>
  </subpackage>
  <subpackage name="core.transport">
    <allow pkg="com.alibaba.datax.common.element"/>
  </subpackage>
  <subpackage name="groovy">
    <allow pkg="com.alibaba.datax" local-only="true"/>
    <allow pkg="io.dataxosgi.plugin.groovy" local-only="true"/>
  </subpackage>
</import-control>
