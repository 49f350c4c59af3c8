<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.spi" strategyOnMismatch="allowed">
  <!-- These three name one another in signatures that released plugins link against, so they are one layer. -->
  <allow class="io\.dataxosgi\.spi\.(config\.|row\.)?[A-Z].*" regex="true"/>
  <disallow pkg="io.dataxosgi.spi"/>

  <subpackage name="file">
    <allow pkg="io.dataxosgi.spi.file"/>
  </subpackage>
</import-control>
