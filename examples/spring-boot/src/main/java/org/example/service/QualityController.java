package org.example.service;

import dev.propolis.HiveConnection;
import dev.propolis.check.CheckFiles;
import dev.propolis.result.Json;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Results hold values from rows, so a real service must put authentication in front of this. */
@RestController
@RequestMapping(path = "/{database}", produces = MediaType.APPLICATION_JSON_VALUE)
class QualityController {
  private final HiveConnection hive;

  QualityController(HiveConnection hive) {
    this.hive = hive;
  }

  @GetMapping("/tables")
  String sync(@PathVariable String database) {
    return Json.write(hive.datastore(database).sync().run());
  }

  @GetMapping("/tables/{table}/profile")
  String profile(@PathVariable String database, @PathVariable String table) {
    return Json.write(hive.datastore(database).profile().tables(table).run());
  }

  @PostMapping(path = "/scans", consumes = MediaType.APPLICATION_YAML_VALUE)
  String scan(@PathVariable String database, @RequestBody String checks) {
    return Json.write(hive.datastore(database).scan().checks(CheckFiles.parse(checks)).run());
  }
}
