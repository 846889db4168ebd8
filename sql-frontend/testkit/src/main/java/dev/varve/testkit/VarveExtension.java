package dev.varve.testkit;

import java.lang.reflect.AnnotatedElement;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.platform.commons.support.AnnotationSupport;

/** The JUnit 5 extension behind {@link WithVarve}. */
final class VarveExtension implements ParameterResolver {
  private static final Namespace NAMESPACE = Namespace.create(VarveExtension.class);

  @Override
  public ExtensionContextScope getTestInstantiationExtensionContextScope(ExtensionContext root) {
    return ExtensionContextScope.TEST_METHOD;
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    Class<?> type = parameter.getParameter().getType();
    return type == TestDatabase.class || type == Connection.class;
  }

  @Override
  public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    if (context.getTestMethod().isEmpty()) {
      throw new ParameterResolutionException(
          "Each test has a database of its own, so there is none for "
              + parameter.getDeclaringExecutable().getName()
              + ". Use @BeforeEach, or the scripts of @WithVarve.");
    }
    // The store closes the database when the test ends.
    TestDatabase database =
        context
            .getStore(NAMESPACE)
            .getOrComputeIfAbsent(
                context.getUniqueId(), id -> prepared(context), TestDatabase.class);
    return parameter.getParameter().getType() == Connection.class
        ? database.connection()
        : database;
  }

  private static TestDatabase prepared(ExtensionContext context) {
    List<AnnotatedElement> scopes = new ArrayList<>(context.getEnclosingTestClasses());
    scopes.add(context.getRequiredTestClass());
    scopes.add(context.getRequiredTestMethod());
    TestDatabase database = TestDatabase.open();
    for (AnnotatedElement scope : scopes) {
      AnnotationSupport.findAnnotation(scope, WithVarve.class)
          .ifPresent(
              scripts -> {
                Arrays.stream(scripts.resources()).forEach(database::runResource);
                Arrays.stream(scripts.files()).map(Path::of).forEach(database::runFile);
              });
    }
    return database;
  }
}
