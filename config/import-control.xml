<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<!--
  What each part of the project may import from the others. A module with several packages also puts these in layers,
  in an import-control.xml beside its pom.
-->
<import-control pkg="io\.dataxosgi|com\.alibaba\.datax" regex="true" strategyOnMismatch="allowed">
  <subpackage name="spi">
    <allow pkg="java"/>
    <allow pkg="org.jspecify.annotations"/>
    <allow pkg="org.osgi.annotation"/>
    <allow pkg="org.osgi.service.component.annotations"/>
    <allow pkg="io.dataxosgi.spi"/>
    <disallow class=".*" regex="true"/>
  </subpackage>

  <subpackage name="api">
    <allow pkg="io.dataxosgi.api"/>
    <disallow class="io\.dataxosgi\.(?!spi\b).*" regex="true"/>
  </subpackage>

  <!-- Each of these knows the others only as services of the API. -->
  <subpackage name="(engine|communicator|deployer|commands|http|cluster|launcher)" regex="true">
    <allow pkg="io.dataxosgi.kit.bytes"/>
    <disallow pkg="io\.dataxosgi\.(kit|plugin|store|format|testkit)" regex="true"/>
  </subpackage>

  <subpackage name="kit">
    <disallow class="io\.dataxosgi\.(?!(spi|kit)\b).*" regex="true"/>
  </subpackage>

  <!-- A plugin sees the SPI and the kits. PackagesTest also keeps it from the packages of another plugin. -->
  <subpackage name="(plugin|store|format)" regex="true">
    <disallow class="io\.dataxosgi\.(?!(spi|kit|plugin|store|format)\b).*" regex="true"/>
  </subpackage>
</import-control>
