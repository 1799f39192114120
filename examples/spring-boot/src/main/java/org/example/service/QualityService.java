package org.example.service;

import dev.propolis.HiveConnection;
import dev.propolis.kerberos.Kerberos;
import java.nio.file.Path;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Holds one connection for all requests. Spring closes it when the service stops. */
@SpringBootApplication
public class QualityService {
  public static void main(String[] arguments) {
    SpringApplication.run(QualityService.class, arguments);
  }

  @Bean
  HiveConnection hive(
      @Value("${hive.uri}") String uri,
      @Value("${hive.principal}") String principal,
      @Value("${hive.keytab}") String keytab,
      @Value("${hive.krb5-conf}") String krb5Conf) {
    return HiveConnection.builder(uri)
        .kerberos(
            Kerberos.builder()
                .servicePrincipal(principal)
                .keytab(Path.of(keytab))
                .krb5Conf(Path.of(krb5Conf))
                .build())
        .open();
  }
}
