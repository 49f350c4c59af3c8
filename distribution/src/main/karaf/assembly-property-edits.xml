<?xml version="1.0" encoding="UTF-8"?>
<property-edits xmlns="http://karaf.apache.org/tools/property-edits/1.0.0">
  <edits>
    <!-- Karaf's own override by a system property is not enough: SSH may start from the stored value before it applies. -->
    <edit>
      <file>org.apache.karaf.shell.cfg</file>
      <operation>put</operation>
      <key>sshPort</key>
      <value>${org.apache.karaf.shell.sshPort:-8101}</value>
    </edit>
    <!-- Listen on loopback only. -->
    <edit>
      <file>org.apache.karaf.shell.cfg</file>
      <operation>put</operation>
      <key>sshHost</key>
      <value>127.0.0.1</value>
    </edit>
    <edit>
      <file>custom.properties</file>
      <operation>put</operation>
      <key>karaf.shutdown.host</key>
      <value>127.0.0.1</value>
    </edit>
    <!-- Jetty starts before its configuration arrives, and would listen on every interface until then. -->
    <edit>
      <file>custom.properties</file>
      <operation>put</operation>
      <key>org.apache.felix.http.enable</key>
      <value>false</value>
    </edit>

    <!-- Both would show passwords to a viewer. -->
    <edit>
      <file>org.apache.karaf.shell.cfg</file>
      <operation>put</operation>
      <key>sftpEnabled</key>
      <value>false</value>
    </edit>
    <edit>
      <file>org.apache.karaf.command.acl.config.cfg</file>
      <operation>put</operation>
      <key>*</key>
      <value>manager, admin</value>
    </edit>

    <!-- Never download. An empty list would mean Maven Central. -->
    <edit>
      <file>org.ops4j.pax.url.mvn.cfg</file>
      <operation>put</operation>
      <key>org.ops4j.pax.url.mvn.repositories</key>
      <value>${karaf.home.uri}system@id=system@snapshots</value>
    </edit>

    <!-- The deployer owns the jars: FileInstall would update them under running jobs. And core.json is the engine's. -->
    <edit>
      <file>org.apache.felix.fileinstall-deploy.cfg</file>
      <operation>put</operation>
      <key>felix.fileinstall.filter</key>
      <value>(?!.*[.]jar$).*</value>
    </edit>
    <edit>
      <file>custom.properties</file>
      <operation>put</operation>
      <key>felix.fileinstall.filter</key>
      <value>(?!core[.]json$).*[.](cfg|config|json)</value>
    </edit>

    <!-- A refresh restarts the engine, and so ends its jobs. -->
    <edit>
      <file>org.apache.felix.fileinstall-deploy.cfg</file>
      <operation>put</operation>
      <key>felix.fileinstall.optionalImportRefreshScope</key>
      <value>none</value>
    </edit>
    <edit>
      <file>custom.properties</file>
      <operation>put</operation>
      <key>felix.fileinstall.optionalImportRefreshScope</key>
      <value>none</value>
    </edit>
    <edit>
      <file>org.apache.karaf.features.cfg</file>
      <operation>put</operation>
      <key>autoRefresh</key>
      <value>false</value>
    </edit>

    <edit>
      <file>system.properties</file>
      <operation>put</operation>
      <key>datax.home</key>
      <value>${karaf.base}</value>
    </edit>
  </edits>
</property-edits>
