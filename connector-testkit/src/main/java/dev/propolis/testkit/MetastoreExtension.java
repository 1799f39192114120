package dev.propolis.testkit;

import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;

/**
 * Supplies parameters to JUnit 5 tests, constructors and lifecycle methods. A {@link TestMetastore}
 * parameter gets the {@linkplain TestMetastore#shared() shared server}, and each {@link
 * TestDatabase} parameter gets a new, empty database on it.
 */
public final class MetastoreExtension implements ParameterResolver {
  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestMetastore.class || type == TestDatabase.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    TestMetastore metastore = TestMetastore.shared();
    return parameter.getParameter().getType() == TestMetastore.class
        ? metastore
        : metastore.createDatabase();
  }
}
