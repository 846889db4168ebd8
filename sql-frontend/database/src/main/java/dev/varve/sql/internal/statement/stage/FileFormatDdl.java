package dev.varve.sql.internal.statement.stage;

import com.google.common.collect.Lists;
import dev.varve.sql.internal.catalog.SchemaObject;
import dev.varve.sql.internal.file.staged.FormatOption;
import dev.varve.sql.internal.file.staged.StagedFormat;
import dev.varve.sql.internal.scheduler.option.KeptOptions;
import dev.varve.sql.internal.session.StatementContext;
import dev.varve.sql.internal.session.result.DdlText;
import dev.varve.sql.internal.session.result.ListingColumns;
import dev.varve.sql.internal.session.result.Output;
import dev.varve.sql.internal.session.write.CatalogEditor;
import dev.varve.sql.internal.session.write.CatalogEditor.Creation;
import dev.varve.sql.internal.statement.ddl.Properties;
import dev.varve.sql.internal.syntax.Options;
import dev.varve.sql.internal.syntax.statement.CreateMode;
import dev.varve.sql.internal.syntax.statement.ObjectKind;
import dev.varve.sql.internal.syntax.statement.Staging;
import dev.varve.sql.internal.type.variant.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** CREATE, ALTER, DESCRIBE and SHOW of file formats. */
final class FileFormatDdl {
  /** One row of DESCRIBE. */
  record Described(String name, String type, String value, String fallback) {}

  private FileFormatDdl() {}

  static Output create(Staging.CreateFileFormat create, StatementContext context) {
    Options options = StageOptions.bind(create.options(), context);
    Creation head =
        Creation.of(
            ObjectKind.FILE_FORMAT, create.mode(), create.persistence(), create.name(), options);
    FileFormatDefinition definition =
        new FileFormatDefinition(FormatChoice.apply(withoutComment(options), null));
    CatalogEditor editor = context.editor();
    return editor.status(
        head,
        editor.create(
            head.mode() == CreateMode.OR_ALTER ? head.replacing() : head, () -> definition));
  }

  static Output alter(Staging.AlterFileFormat alter, StatementContext context) {
    Options set = StageOptions.bind(alter.set(), context);
    KeptOptions.named(alter.unset()).allowOnly(List.of("COMMENT"), "ALTER FILE FORMAT ... UNSET");
    StageOptions.target(
            ObjectKind.FILE_FORMAT,
            FileFormatDefinition.class,
            alter.ifExists(),
            alter.name(),
            context)
        .ifPresent(
            found -> {
              Properties.apply(found, set, alter.unset(), context);
              context
                  .editor()
                  .alter(
                      found.id(),
                      FileFormatDefinition.class,
                      old ->
                          new FileFormatDefinition(
                              FormatChoice.apply(withoutComment(set), old.format())));
            });
    return Output.DONE;
  }

  private static Options withoutComment(Options options) {
    return KeptOptions.change(options, Options.NONE, List.of("COMMENT"));
  }

  static Output describe(Staging.DescribeFileFormat describe, StatementContext context) {
    FileFormatDefinition found =
        context
            .names()
            .require(ObjectKind.FILE_FORMAT, FileFormatDefinition.class, describe.name())
            .definition();
    return new ListingColumns<Described>()
        .text("property", Described::name)
        .text("property_type", Described::type)
        .text("property_value", Described::value)
        .text("property_default", Described::fallback)
        .of(properties(found.format()));
  }

  static List<Described> properties(StagedFormat format) {
    List<Described> rows = new ArrayList<>();
    rows.add(new Described("TYPE", "String", format.type().name(), "CSV"));
    for (FormatOption option : FormatOption.of(format.type())) {
      String type =
          switch (option.shape()) {
            case FLAG -> "Boolean";
            case COUNT -> "Integer";
            case LIST -> "List";
            default -> "String";
          };
      rows.add(
          new Described(
              option.name(),
              type,
              shown(option, format.texts(option)),
              shown(option, option.defaultValue())));
    }
    return rows;
  }

  private static String shown(FormatOption option, List<String> value) {
    String text =
        String.join(", ", value)
            .replace("\\", "\\\\")
            .replace("\n", "\\n")
            .replace("\r", "\\r")
            .replace("\t", "\\t");
    return switch (option.shape()) {
      case LIST -> "[" + text + "]";
      case CHARACTER, DELIMITER -> text.isEmpty() ? "NONE" : text;
      default -> text;
    };
  }

  static ListingColumns<SchemaObject<FileFormatDefinition>> show(StatementContext context) {
    return new ListingColumns<SchemaObject<FileFormatDefinition>>()
        .time("created_on", SchemaObject::created)
        .text("name", one -> one.name().last())
        .text("database_name", one -> one.schema().database())
        .text("schema_name", one -> one.schema().schema())
        .text("type", one -> one.definition().format().type().name())
        .text("owner", one -> context.session().role())
        .text("comment", SchemaObject::comment)
        .text("format_options", one -> asJson(one.definition().format()))
        .text("owner_role_type", one -> "ROLE");
  }

  /** The statement for GET_DDL, with the options that were given. */
  static String recreation(
      SchemaObject<FileFormatDefinition> object, String name, StatementContext context) {
    StagedFormat format = object.definition().format();
    StringJoiner text = new StringJoiner("\n\t");
    text.add(
            "create or replace "
                + DdlText.persistence(object.persistence())
                + "file format "
                + name)
        .add("TYPE = " + format.type());
    for (FormatOption option : FormatOption.of(format.type())) {
      if (format.given().containsKey(option)) {
        text.add(
            option
                + " = "
                + switch (option.shape()) {
                  case FLAG, COUNT -> format.text(option);
                  case LIST ->
                      "("
                          + String.join(", ", Lists.transform(format.texts(option), DdlText::quote))
                          + ")";
                  case CHARACTER, DELIMITER ->
                      format.text(option).isEmpty() ? "NONE" : DdlText.quote(format.text(option));
                  default -> DdlText.quote(format.text(option));
                });
      }
    }
    return text + DdlText.comment(object.comment());
  }

  private static String asJson(StagedFormat format) {
    Map<String, Variant> members = new HashMap<>();
    members.put("TYPE", Variant.of(format.type().name()));
    for (FormatOption option : FormatOption.of(format.type())) {
      members.put(
          option.name(),
          switch (option.shape()) {
            case FLAG -> Variant.of(format.is(option));
            case COUNT -> Variant.of(new BigDecimal(format.text(option)));
            case LIST -> Variant.array(Lists.transform(format.texts(option), Variant::of));
            default -> Variant.of(format.text(option).isEmpty() ? "NONE" : format.text(option));
          });
    }
    return Variant.object(members).toString();
  }
}
