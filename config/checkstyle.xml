<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job; these rules are about substance. -->
<module name="Checker">
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="UnusedImports"/>
    <module name="RedundantImport"/>
    <module name="IllegalImport"/>
    <module name="ImportControl">
      <property name="id" value="BetweenModules"/>
      <property name="file" value="${project.rules}"/>
      <property name="path" value="/src/main/java/"/>
    </module>
    <module name="ImportControl">
      <property name="id" value="WithinModule"/>
      <property name="file" value="${module.rules}"/>
      <property name="path" value="/src/main/java/"/>
    </module>
    <module name="PackageName">
      <!-- Groovy scripts import DataX's packages, whose names are not ours to choose. -->
      <property name="format" value="^com\.alibaba\.datax\.|^(?!.*\.(util|common|impl)(\.|$))[a-z]+(\.[a-z][a-z0-9]*)*$"/>
    </module>
    <module name="TypeName"/>
    <module name="MethodName"/>
    <module name="MemberName"/>
    <module name="ConstantName"/>
    <module name="ParameterName"/>
    <module name="LocalVariableName"/>
    <module name="NeedBraces"/>
    <module name="EmptyCatchBlock"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="ModifierOrder"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedLocalVariable"/>
    <module name="MethodLength">
      <property name="max" value="80"/>
    </module>
    <module name="RegexpSinglelineJava">
      <property name="format" value="(TimeZone|Locale)\.setDefault"/>
      <property name="message" value="Many jobs share one JVM: leave its defaults alone."/>
    </module>
  </module>
</module>
