<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!-- Its packages stand side by side, so that a plugin carries only those that it uses. -->
<import-control pkg="io.dataxosgi.kit" strategyOnMismatch="allowed">
  <allow pkg="io.dataxosgi.kit.bytes"/>
  <disallow pkg="io.dataxosgi.kit"/>
</import-control>
