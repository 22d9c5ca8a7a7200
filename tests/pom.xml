<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>gitagent</groupId>
    <artifactId>git-agent-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>tests</artifactId>

  <dependencies>
    <dependency>
      <groupId>gitagent</groupId>
      <artifactId>agent-cli</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.tngtech.archunit</groupId>
      <artifactId>archunit</artifactId>
      <version>1.5.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.google.jimfs</groupId>
      <artifactId>jimfs</artifactId>
      <version>1.3.1</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.seleniumhq.selenium</groupId>
      <artifactId>selenium-chrome-driver</artifactId>
      <version>4.53.0</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <!-- The tests to repeat with another git. A new package is among them unless it is named here. -->
    <profile>
      <id>git-facing</id>
      <properties>
        <excludedGroups>none</excludedGroups>
      </properties>
      <build>
        <plugins>
          <plugin>
            <artifactId>maven-surefire-plugin</artifactId>
            <configuration>
              <excludes>
                <exclude>**/*$*</exclude>
                <!-- These layers reach git only through the others. -->
                <exclude>gitagent/cli/**</exclude>
                <exclude>gitagent/loop/**</exclude>
                <exclude>gitagent/interpret/**</exclude>
                <exclude>gitagent/knowledge/**</exclude>
                <exclude>gitagent/llm/**</exclude>
                <exclude>gitagent/language/**</exclude>
                <exclude>gitagent/eval/**</exclude>
              </excludes>
            </configuration>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
