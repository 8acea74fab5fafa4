<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpgauge</groupId>
    <artifactId>warpgauge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <!-- The note under src says why this exists. -->
  <artifactId>warpgauge-presets-b</artifactId>
  <description>A step on the way to the JavaCPP presets, which lets the user's versions win</description>

  <dependencies>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-presets-c</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>
</project>
