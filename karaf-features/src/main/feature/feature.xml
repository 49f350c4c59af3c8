<?xml version="1.0" encoding="UTF-8"?>
<features name="datax-${project.version}" xmlns="http://karaf.apache.org/xmlns/features/v1.6.0">
  <feature name="datax-core" version="${project.version}" description="The DataX OSGi engine and its deployer">
    <!-- First, so that components start with their bundles, in the order of the start levels. -->
    <feature prerequisite="true">scr</feature>
    <bundle dependency="true" start-level="70">mvn:com.google.code.gson/gson/${gson.version}</bundle>
    <bundle start-level="70">mvn:io.dataxosgi/datax-spi/${project.version}</bundle>
    <bundle start-level="70">mvn:io.dataxosgi/datax-api/${project.version}</bundle>
    <bundle start-level="70">mvn:io.dataxosgi/datax-communicator/${project.version}</bundle>
    <bundle start-level="70">mvn:io.dataxosgi/datax-deployer/${project.version}</bundle>
    <!-- After the plugins, which start at 80, so that the first job finds them all. -->
    <bundle start-level="85">mvn:io.dataxosgi/datax-engine/${project.version}</bundle>
  </feature>

  <feature name="datax-shell" version="${project.version}" description="The datax:* commands">
    <feature>shell</feature>
    <feature version="${project.version}">datax-core</feature>
    <!-- Before the shell and SSH, which start at 30, so that the first session finds the commands. -->
    <bundle start-level="29">mvn:io.dataxosgi/datax-commands/${project.version}</bundle>
  </feature>

  <feature name="datax-http" version="${project.version}" description="The HTTP API, the metrics and the web page">
    <feature>jaas</feature>
    <feature version="${project.version}">datax-core</feature>
    <!-- Only where there is no such file yet. The HTTP service's own default is every interface. -->
    <config name="org.apache.felix.http">
      org.apache.felix.http.host = 127.0.0.1
      org.osgi.service.http.port = 8181
    </config>
    <bundle>mvn:org.apache.felix/org.apache.felix.http.servlet-api/${felix.servlet.version}</bundle>
    <bundle>mvn:org.apache.felix/org.apache.felix.http.jetty12/${felix.http.version}</bundle>
    <bundle>mvn:io.dataxosgi/datax-http/${project.version}</bundle>
  </feature>

  <feature name="datax-cluster" version="${project.version}" description="The mode distribute, on Apache Ignite">
    <feature version="${project.version}">datax-core</feature>
    <bundle>mvn:io.dataxosgi/datax-cluster/${project.version}</bundle>
  </feature>

  <!-- One feature for each plugin, for a Karaf of your own. The distribution has their jars in deploy/ instead. -->
</features>
