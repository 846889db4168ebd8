package dev.varve.sql.internal.function.scalar;

import dev.varve.sql.internal.type.SqlType;
import org.jspecify.annotations.Nullable;

/** Declares a function from its result type, its parameters and a body over their Java values. */
final class Scalars {
  /** The type of a length, a place or a count. */
  static final SqlType COUNT = SqlType.number(18, 0);

  interface Body1<A> {
    @Nullable Object apply(A a);
  }

  interface Body2<A, B> {
    @Nullable Object apply(A a, B b);
  }

  interface Body3<A, B, C> {
    @Nullable Object apply(A a, B b, C c);
  }

  interface Body4<A, B, C, D> {
    @Nullable Object apply(A a, B b, C c, D d);
  }

  private record Pair<A, B>(A first, B second) {}

  private Scalars() {}

  /**
   * A body returns the Java value of the result type, or null. For a NUMBER it may also return a
   * Long or an Integer, and for a date or time a moment. The value is fitted to the type.
   */
  static <A> Signature function(SqlType result, Parameter<A> a, Body1<A> body) {
    return new Signature(result, a.map(body::apply), null);
  }

  static <A, B> Signature function(
      SqlType result, Parameter<A> a, Parameter<B> b, Body2<A, B> body) {
    return new Signature(result, a.and(b, body::apply), null);
  }

  static <A, B, C> Signature function(
      SqlType result, Parameter<A> a, Parameter<B> b, Parameter<C> c, Body3<A, B, C> body) {
    return function(
        result, a.and(b, Pair::new), c, (ab, third) -> body.apply(ab.first(), ab.second(), third));
  }

  static <A, B, C, D> Signature function(
      SqlType result,
      Parameter<A> a,
      Parameter<B> b,
      Parameter<C> c,
      Parameter<D> d,
      Body4<A, B, C, D> body) {
    return function(
        result,
        a.and(b, Pair::new),
        c,
        d,
        (ab, third, fourth) -> body.apply(ab.first(), ab.second(), third, fourth));
  }
}
