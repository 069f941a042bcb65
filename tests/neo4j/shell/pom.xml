<!-- cypher-shell. Maven Central has no calendar-versioned release of it. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lexsmith</groupId>
    <artifactId>neo4j-for-tests</artifactId>
    <version>0</version>
  </parent>
  <artifactId>shell</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>cypher-shell</artifactId>
      <version>5.26.30</version>
    </dependency>
  </dependencies>
</project>
