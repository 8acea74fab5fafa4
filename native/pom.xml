<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>io.warpgauge</groupId>
    <artifactId>warpgauge-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>warpgauge-native</artifactId>
  <description>Collects GPU events through CUPTI, and samples sensors through NVML</description>

  <properties>
    <!-- It has no public package, and a Javadoc jar must hold something. -->
    <javadoc.excluded>none</javadoc.excluded>
    <native.script>compile</native.script>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <!-- NVML is read through the presets where the user has them. -->
    <dependency>
      <groupId>org.bytedeco</groupId>
      <artifactId>cuda</artifactId>
      <version>${cuda-presets.version}</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <groupId>io.warpgauge</groupId>
      <artifactId>warpgauge-core</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <id>release</id>
      <properties>
        <native.script>compile-release</native.script>
      </properties>
    </profile>
    <profile>
      <id>linux</id>
      <activation>
        <os>
          <name>Linux</name>
        </os>
      </activation>
      <build>
        <plugins>
          <plugin>
            <groupId>org.codehaus.mojo</groupId>
            <artifactId>exec-maven-plugin</artifactId>
            <executions>
              <execution>
                <id>g++</id>
                <phase>compile</phase>
                <goals>
                  <goal>exec</goal>
                </goals>
                <configuration>
                  <executable>bash</executable>
                  <arguments>
                    <argument>${project.basedir}/${native.script}</argument>
                    <argument>host</argument>
                    <argument>${java.home}</argument>
                    <argument>${project.build.outputDirectory}</argument>
                  </arguments>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
