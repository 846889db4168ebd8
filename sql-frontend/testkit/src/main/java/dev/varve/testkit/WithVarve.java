package dev.varve.testkit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives each JUnit test a fresh database, as a {@link TestDatabase} or {@link java.sql.Connection}
 * parameter. The test shares it with its constructor and its {@code @BeforeEach} and {@code
 * AfterEach} methods, and with no other test, so tests may run in parallel.
 *
 * <pre>
 * &#64;WithVarve(resources = "schema.sql")
 * class CustomerTest {
 *   &#64;Test
 *   void closesTheOldVersion(TestDatabase db) { ... }
 * }
 * </pre>
 *
 * <p>The scripts of enclosing classes run first, then the class's and then the method's.
 */
@Documented
@Inherited
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@ExtendWith(VarveExtension.class)
public @interface WithVarve {
  /** Scripts on the class path, to run on the fresh database. */
  String[] resources() default {};

  /** Scripts in files, to run after the resources. */
  String[] files() default {};
}
