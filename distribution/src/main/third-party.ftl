<#-- The license plugin fills in the first part from the poms. LicencesIT holds the whole against the distribution's jars. -->
DataX OSGi contains the following works of others, each under its own licence.

The engine's and the connectors' libraries
==========================================

A connector in deploy/ holds its libraries whole, or those of their classes that it uses. The small distribution
lacks most connectors, and so their libraries.

<#list dependencyMap as entry>
<#assign project = entry.getKey()/>
${project.groupId}:${project.artifactId}:${project.version}
    ${entry.getValue()?join("; ")}
<#if project.url??>
    ${project.url}
</#if>
</#list>

<#-- Optional dependencies of a module do not reach this one, and neither do the bundles of a feature. -->
The hosts' and the add-ons' libraries, and Apache Karaf
=======================================================

These are in lib/ and system/, by themselves or inside another jar. A * stands for the rest of a jar's name.

Apache License 2.0
    Apache Commons CLI, the Prometheus client for Java, ignite-*, cache-api* (JCache)
    org.apache.karaf.*, org.apache.felix.*, org.apache.servicemix.specs.*, org.apache.sling.*, sshd-*, jansi*
    pax-logging-* (with Apache Log4j), pax-url-* (with Apache Maven Resolver and Apache HttpComponents)
    org.osgi.*, osgi.*
    jackson-annotations*, jackson-databind* (inside the plugins for Avro and Iceberg)
Apache License 2.0, or Eclipse Public License 2.0
    Eclipse Jetty, inside the HTTP service of Apache Felix
Eclipse Public License 2.0
    org.eclipse.osgi*; the Jakarta Servlet API, inside that of Apache Felix
Eclipse Public License 1.0, or GNU Lesser General Public License 2.1
    Logback, inside the Pax Logging back end of that name
Eclipse Distribution License 1.0
    istack-commons-*, jakarta.xml.bind-*, jaxb-runtime*, txw2*
CDDL 1.1, or GNU General Public License 2 with the Classpath Exception
    javax.annotation-*
MIT License
    slf4j-*
BSD 3-Clause License
    jline*
Bouncy Castle Licence
    bcpkix-*, bcprov-*, bcutil-*
