package dev.varve.sql.internal.function.scalar;

import static dev.varve.sql.internal.error.ErrorCode.INVALID_ARGUMENT;
import static dev.varve.sql.internal.error.ErrorCode.INVALID_VALUE;
import static dev.varve.sql.internal.error.ErrorCode.TYPE_MISMATCH;
import static dev.varve.sql.internal.function.scalar.Parameters.ANY;
import static dev.varve.sql.internal.function.scalar.Parameters.ARRAY;
import static dev.varve.sql.internal.function.scalar.Parameters.OBJECT;
import static dev.varve.sql.internal.function.scalar.Parameters.TEXT;
import static dev.varve.sql.internal.function.scalar.Parameters.TRUTH;
import static dev.varve.sql.internal.function.scalar.Scalars.function;

import com.google.common.collect.Maps;
import dev.varve.sql.internal.function.CallSite;
import dev.varve.sql.internal.type.SqlType;
import dev.varve.sql.internal.type.Value;
import dev.varve.sql.internal.type.variant.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds and edits objects. */
final class ObjectFunctions {
  private ObjectFunctions() {}

  static @Nullable Overloads define(String name) {
    return switch (name) {
      case "OBJECT_CONSTRUCT" -> site -> construct(site, Variant.UNDEFINED);
      case "OBJECT_CONSTRUCT_KEEP_NULL" -> site -> construct(site, Variant.JSON_NULL);
      case "OBJECT_KEYS" ->
          function(SqlType.ARRAY, OBJECT, object -> ArrayFunctions.of(object.members().keySet()));
      case "OBJECT_INSERT" ->
          function(
              SqlType.OBJECT,
              OBJECT,
              member(Variant.UNDEFINED),
              TRUTH.or(false),
              ObjectFunctions::insert);
      case "OBJECT_DELETE" ->
          function(
              SqlType.OBJECT,
              OBJECT,
              keys(),
              (object, keys) ->
                  Variant.object(Maps.filterKeys(object.members(), key -> !keys.contains(key))));
      case "OBJECT_PICK" ->
          function(
              SqlType.OBJECT,
              OBJECT,
              keys(),
              (object, keys) -> Variant.object(Maps.filterKeys(object.members(), keys::contains)));
      case "ARRAYS_TO_OBJECT" -> function(SqlType.OBJECT, ARRAY, ARRAY, ObjectFunctions::zip);
      default -> null;
    };
  }

  /** A pair that is left out of an object if its key is NULL or its value undefined. */
  private record Member(Optional<String> key, Variant value) {}

  private static Signature construct(CallSite site, Variant forNull) {
    if (site.count() % 2 != 0) {
      throw TYPE_MISMATCH.error(
          "%s takes keys and values in pairs, not %d arguments.", site.name(), site.count());
    }
    for (int key = 0; key < site.count(); key += 2) {
      if (site.type(key).isNumeric() || site.type(key).isTemporal()) {
        throw site.mismatch(key, "text, as it is a key");
      }
    }
    return function(
        SqlType.OBJECT, member(forNull).repeated(0), members -> add(new HashMap<>(), members));
  }

  private static Variant insert(Variant object, Member member, boolean replaces) {
    Map<String, Variant> members = new HashMap<>(object.members());
    if (replaces) {
      member.key().ifPresent(members::remove);
    }
    return add(members, List.of(member));
  }

  private static Variant zip(Variant keys, Variant values) {
    if (keys.elements().size() != values.elements().size()) {
      throw INVALID_ARGUMENT.error(
          "ARRAYS_TO_OBJECT got %d keys but %d values.",
          keys.elements().size(), values.elements().size());
    }
    List<Member> members = new ArrayList<>();
    for (int i = 0; i < keys.elements().size(); i++) {
      members.add(
          new Member(
              key(keys.elements().get(i)),
              Objects.requireNonNullElse(values.element(i), Variant.JSON_NULL)));
    }
    return add(new HashMap<>(), members);
  }

  private static Variant add(Map<String, Variant> object, List<Member> members) {
    for (Member member : members) {
      if (member.key().isPresent() && member.value().defined() != null) {
        Variant.putNew(object, member.key().get(), member.value());
      }
    }
    return Variant.object(object);
  }

  private static Parameter<Member> member(Variant forNull) {
    return TEXT.nullable().and(ANY.map(Variant::of).whenNull(forNull), Member::new);
  }

  /** Keys, given one by one or in an array. */
  private static Parameter<Set<String>> keys() {
    return ArrayFunctions.element()
        .repeated(1)
        .map(
            given ->
                given.stream()
                    .flatMap(
                        value ->
                            value.type() == Variant.Type.ARRAY
                                ? value.elements().stream()
                                : Stream.of(value))
                    .flatMap(value -> key(value).stream())
                    .collect(Collectors.toSet()));
  }

  private static Optional<String> key(Variant value) {
    if (value.scalar() instanceof String key) {
      return Optional.of(key);
    } else if (ArrayFunctions.isNull(value)) {
      return Optional.empty();
    }
    throw INVALID_VALUE.error("The key of an object must be text, not %s.", Value.of(value));
  }
}
