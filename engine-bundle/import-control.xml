<?xml version="1.0"?>
<!DOCTYPE import-control PUBLIC "-//Checkstyle//DTD ImportControl Configuration 1.4//EN"
    "https://checkstyle.org/dtds/import_control_1_4.dtd">
<import-control pkg="io.dataxosgi.engine" strategyOnMismatch="allowed">
  <allow pkg="io.dataxosgi.engine" local-only="true"/>
  <disallow pkg="io.dataxosgi.engine"/>

  <!-- Values, files and texts -->
  <subpackage name="value"/>
  <subpackage name="store"/>
  <subpackage name="log">
    <allow regex="true" pkg="io.dataxosgi.engine.(store)"/>
  </subpackage>
  <subpackage name="jobfile">
    <allow regex="true" pkg="io.dataxosgi.engine.(value)"/>
  </subpackage>
  <subpackage name="rejected">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|log)"/>
  </subpackage>
  <subpackage name="channel">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|rejected)"/>
  </subpackage>
  <subpackage name="settings">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|jobfile|channel)"/>
  </subpackage>
  <subpackage name="journal">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|rejected)"/>
  </subpackage>

  <!-- Plugins and runs -->
  <subpackage name="plugin">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|log)"/>
  </subpackage>
  <subpackage name="registry">
    <allow regex="true" pkg="io.dataxosgi.engine.(jobfile|plugin)"/>
  </subpackage>
  <subpackage name="history">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|plugin)"/>
  </subpackage>
  <subpackage name="execution">
    <allow regex="true" pkg="io.dataxosgi.engine.(log|jobfile|settings|plugin|registry|history)"/>
  </subpackage>
  <subpackage name="job">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|log|jobfile|settings|plugin|registry|execution)"/>
  </subpackage>

  <!-- Moving rows -->
  <subpackage name="task">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|log|rejected|channel|settings|plugin|job)"/>
  </subpackage>
  <subpackage name="cluster">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|log|jobfile|rejected|channel|settings|plugin|registry|history|execution|job|task)"/>
  </subpackage>
  <subpackage name="load">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|log|rejected|settings|journal|plugin|execution|job|task)"/>
  </subpackage>
  <subpackage name="connector">
    <allow regex="true" pkg="io.dataxosgi.engine.(rejected|channel|settings|journal|plugin|execution|job|task|load)"/>
  </subpackage>
  <subpackage name="transfer">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|settings|journal|plugin|execution|job|task|load|connector)"/>
  </subpackage>
  <subpackage name="guarantee">
    <allow regex="true" pkg="io.dataxosgi.engine.(rejected|settings|journal|plugin|execution|job|task|load|connector)"/>
  </subpackage>

  <!-- What a user asks for -->
  <subpackage name="watermarks">
    <allow regex="true" pkg="io.dataxosgi.engine.(journal|plugin|execution|job|load|connector)"/>
  </subpackage>
  <subpackage name="run">
    <allow regex="true" pkg="io.dataxosgi.engine.(rejected|settings|journal|execution|job|task|cluster|load|connector|transfer|guarantee|watermarks)"/>
  </subpackage>
  <subpackage name="stream">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|rejected|channel|settings|plugin|registry|execution|job|task|load|run)"/>
  </subpackage>
  <subpackage name="check">
    <allow regex="true" pkg="io.dataxosgi.engine.(execution|job|task|cluster|load|run|stream)"/>
  </subpackage>
  <subpackage name="replay">
    <allow regex="true" pkg="io.dataxosgi.engine.(store|rejected|settings|plugin|execution|job|task|load|connector|run)"/>
  </subpackage>
  <subpackage name="preview">
    <allow regex="true" pkg="io.dataxosgi.engine.(plugin|execution|job|task|load|connector|transfer)"/>
  </subpackage>
  <subpackage name="verify">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|store|channel|journal|plugin|execution|job|task|load|connector|transfer)"/>
  </subpackage>
  <subpackage name="copy">
    <allow regex="true" pkg="io.dataxosgi.engine.(value|log|jobfile|settings|plugin|registry|execution)"/>
  </subpackage>
  <subpackage name="template">
    <allow regex="true" pkg="io.dataxosgi.engine.(jobfile|plugin|registry)"/>
  </subpackage>
</import-control>
