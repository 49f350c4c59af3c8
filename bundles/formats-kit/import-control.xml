<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.kit.format" strategyOnMismatch="allowed">
  <allow pkg="io.dataxosgi.kit.bytes"/>
  <allow pkg="io.dataxosgi.kit.file.keys"/>
  <disallow pkg="io.dataxosgi.kit"/>

  <subpackage name="stream">
    <allow pkg="io.dataxosgi.kit.format.expansion"/>
  </subpackage>

  <subpackage name="text">
    <allow pkg="io.dataxosgi.kit.format.column"/>
    <allow pkg="io.dataxosgi.kit.format.stream"/>
  </subpackage>

  <subpackage name="columnar">
    <allow pkg="io.dataxosgi.kit.format.column"/>
    <allow pkg="io.dataxosgi.kit.format.columnar"/>
    <allow class="io.dataxosgi.kit.format.AbstractFormat"/>
  </subpackage>
</import-control>
