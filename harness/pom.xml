<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpgauge</groupId>
    <artifactId>warpgauge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warpgauge-harness</artifactId>
  <description>The annotations and the life of a profiled test, for the adapters of test frameworks</description>

  <dependencies>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-report</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-assertions</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>org.assertj</groupId>
      <artifactId>assertj-core</artifactId>
      <version>${assertj.version}</version>
    </dependency>
    <dependency>
      <groupId>io.qameta.allure</groupId>
      <artifactId>allure-java-commons</artifactId>
      <version>${allure.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <!-- The annotations name Jupiter's, which a JVM without them passes over. -->
    <dependency>
      <groupId>org.junit.jupiter</groupId>
      <artifactId>junit-jupiter-api</artifactId>
      <scope>provided</scope>
    </dependency>
    <dependency>
      <groupId>org.junit.platform</groupId>
      <artifactId>junit-platform-launcher</artifactId>
      <scope>provided</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <!-- What the framework loads by itself is compiled for Java 8, so that it can stand aside on an older JDK. -->
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-compile</id>
            <configuration>
              <excludes>
                <exclude>io/warpgauge/junit/*.java</exclude>
                <exclude>**/EnforcementCheck.java</exclude>
                <exclude>**/GpuCondition.java</exclude>
                <exclude>**/Jupiter*.java</exclude>
                <exclude>**/LauncherScope.java</exclude>
                <exclude>**/Requirements.java</exclude>
                <exclude>**/SettingsCheck.java</exclude>
              </excludes>
              <implicit>none</implicit>
            </configuration>
          </execution>
          <execution>
            <id>java-8</id>
            <phase>compile</phase>
            <goals>
              <goal>compile</goal>
            </goals>
            <configuration>
              <release>8</release>
              <includes>
                <include>io/warpgauge/junit/*.java</include>
                <include>**/EnforcementCheck.java</include>
                <include>**/GpuCondition.java</include>
                <include>**/Jupiter*.java</include>
                <include>**/LauncherScope.java</include>
                <include>**/Requirements.java</include>
                <include>**/SessionEnd.java</include>
                <include>**/SettingsCheck.java</include>
              </includes>
              <implicit>none</implicit>
              <!-- Newer JDKs warn of that release, and it lacks a constant that JSpecify names. -->
              <compilerArgs combine.self="override">
                <arg>-nowarn</arg>
              </compilerArgs>
              <showWarnings>false</showWarnings>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
