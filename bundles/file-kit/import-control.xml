<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.kit.file" strategyOnMismatch="allowed">
  <!-- A format carries the keys alone, so they import nothing of the reader and the writer. -->
  <subpackage name="keys">
    <disallow pkg="io.dataxosgi.kit.file"/>
  </subpackage>

  <subpackage name="filter">
    <allow pkg="io.dataxosgi.kit.file.keys"/>
    <allow pkg="io.dataxosgi.kit.file.filter"/>
    <disallow pkg="io.dataxosgi.kit.file"/>
  </subpackage>

  <subpackage name="partition">
    <allow pkg="io.dataxosgi.kit.file.keys"/>
    <allow pkg="io.dataxosgi.kit.file.filter"/>
    <disallow pkg="io.dataxosgi.kit.file"/>
  </subpackage>
</import-control>
