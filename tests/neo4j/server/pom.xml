<!-- The Neo4j server and neo4j-admin. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>lexsmith</groupId>
    <artifactId>neo4j-for-tests</artifactId>
    <version>0</version>
  </parent>
  <artifactId>server</artifactId>
  <packaging>pom</packaging>

  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>2026.10.2</version>
    </dependency>
  </dependencies>
</project>
