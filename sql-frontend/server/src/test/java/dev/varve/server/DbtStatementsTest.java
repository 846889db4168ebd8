package dev.varve.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The shapes of statement that dbt-snowflake sends, and the result columns that it reads. */
class DbtStatementsTest extends Served {
  @BeforeEach
  void seed() throws SQLException {
    run(
        "create schema if not exists varve.s\n/* {\"app\": \"dbt\", \"node_id\": \"it's\"} */",
        "create table varve.s.seed (id integer,plan text,fee float8,at timestamp without time zone)",
        "BEGIN",
        """
        insert overwrite into varve.s.seed (id, plan, fee, at) values
          ('1','o\\'a','1.5','2026-01-01 10:00:00'),('2','pro',NULL,'2026-01-02 10:00:00')""",
        "COMMIT");
  }

  @Test
  void startUpListsWhatExists() throws SQLException {
    run(
        "create or replace secure view varve.s.v copy grants as (select * from varve.s.seed -- all\n);",
        """
        create dynamic table varve.s.d target_lag = '1 minute' warehouse = wh refresh_mode = AUTO
          initialize = ON_CREATE scheduler = 'ENABLE' as (select id from varve.s.seed)""");

    assertThat(rows("show terse schemas in database varve limit 10000", "name")).contains("S");
    assertThat(rows("show user functions in varve.s")).isEmpty();
    assertThat(
            rows(
                "show objects in varve.s limit 10000",
                "schema_name",
                "name",
                "kind",
                "is_dynamic",
                "is_iceberg"))
        .containsExactly(
            "S | D | TABLE | Y | N", "S | SEED | TABLE | N | N", "S | V | VIEW | N | N");
  }

  @Test
  void dynamicTableShowsWhatWasAltered() throws SQLException {
    run(
        """
        create dynamic table varve.s.d target_lag = '1 minute' warehouse = wh refresh_mode = FULL
          scheduler = 'ENABLE' as (select id from varve.s.seed)""",
        "alter dynamic table \"VARVE\".\"S\".\"D\" set target_lag = '2 minutes' warehouse = other",
        "create or replace transient table varve.s.seed as (select 9 as id)",
        "alter dynamic table varve.s.d refresh");

    assertThat(
            rows(
                "show dynamic tables like 'D' in schema varve.s",
                "target_lag",
                "warehouse",
                "refresh_mode",
                "scheduler",
                "immutable_where",
                "cluster_by"))
        .containsExactly("2 minutes | OTHER | FULL | ENABLE | null | null");
    assertThat(rows("select * from varve.s.d")).containsExactly("9");
  }

  @Test
  void columnsComeFromDescribeAndFromAnEmptyQuery() throws SQLException {
    run(
        "create or replace temporary view \"VARVE\".\"S\".\"T__dbt_tmp\" as (select * from varve.s.seed)");

    assertThat(rows("describe table \"VARVE\".\"S\".\"T__dbt_tmp\"", "name", "type"))
        .containsExactly(
            "ID | NUMBER(38,0)",
            "PLAN | VARCHAR(16777216)",
            "FEE | FLOAT",
            "AT | TIMESTAMP_NTZ(9)");
    try (Statement statement = connection.createStatement()) {
      ResultSetMetaData columns =
          statement
              .executeQuery(
                  "select * from (select at from varve.s.seed) as __dbt_sbq where false limit 0")
              .getMetaData();
      assertThat(columns.getColumnTypeName(1)).isEqualTo("TIMESTAMPNTZ");
    }
  }

  @Test
  void incrementalMergeWidensAddsAndReadsBareNamesFromTheSource() throws SQLException {
    run(
        "create or replace transient table varve.s.t as (select id, plan::varchar(3) as plan from varve.s.seed)",
        "create or replace temporary view varve.s.t__dbt_tmp as (select id + 1 as id, 'longer' as plan, id as extra from varve.s.seed)",
        "alter table \"VARVE\".\"S\".\"T\" alter \"PLAN\" set data type character varying(6);",
        "alter table \"VARVE\".\"S\".\"T\" add column \"EXTRA\" NUMBER(38,0);",
        "begin",
        """
        merge into varve.s.t as DBT_INTERNAL_DEST using varve.s.t__dbt_tmp as DBT_INTERNAL_SOURCE
          on ((DBT_INTERNAL_SOURCE.id = DBT_INTERNAL_DEST.id))
        when matched then update set "PLAN" = DBT_INTERNAL_SOURCE."PLAN"
        when not matched then insert ("ID", "PLAN", "EXTRA") values ("ID", "PLAN", "EXTRA");""",
        "COMMIT",
        "drop view if exists varve.s.t__dbt_tmp cascade");

    assertThat(rows("select * from varve.s.t order by id"))
        .containsExactly("1 | o'a | null", "2 | longer | null", "3 | longer | 2");
  }

  @Test
  void incrementalReplacesTheRowsOfSomeKeysOrAllRows() throws SQLException {
    run(
        "create table varve.s.t as select id, plan, at from varve.s.seed",
        "create temporary table varve.s.t__dbt_tmp as select 2 as id, 'team' as plan",
        "alter table varve.s.t drop column \"AT\";",
        "begin",
        "delete from varve.s.t as dest where (id) in (select distinct id from varve.s.t__dbt_tmp as src);",
        "insert into varve.s.t (\"ID\", \"PLAN\") (select \"ID\", \"PLAN\" from varve.s.t__dbt_tmp);",
        "COMMIT");
    assertThat(rows("select * from varve.s.t order by id")).containsExactly("1 | o'a", "2 | team");

    run("insert overwrite into varve.s.t select * from varve.s.t__dbt_tmp");
    assertThat(rows("select * from varve.s.t")).containsExactly("2 | team");
  }

  @Test
  void freshnessAndDocsReadTheInformationSchema() throws SQLException {
    run(
        "ALTER CLOCK SET '2026-02-01 08:30'",
        "delete from varve.s.seed where id = 2",
        "ALTER CLOCK SET '2026-03-01'");

    assertThat(
            rows(
                """
                select table_type, is_dynamic, row_count, bytes, clustering_key,
                  to_varchar(convert_timezone('UTC', last_altered), 'yyyy-mm-dd HH24:MI')
                from varve.information_schema.tables
                where upper(table_schema) = upper('s') and table_name ilike 'seed'"""))
        .containsExactly("BASE TABLE | NO | 1 | null | null | 2026-02-01 08:30");
  }

  @Test
  void viewKeepsTheCommentsOfItsColumns() throws SQLException {
    run("create view varve.s.v (\"ID\" COMMENT $$the key$$) as (select id from varve.s.seed)");

    assertThat(rows("select comment from varve.information_schema.columns where table_name = 'V'"))
        .containsExactly("the key");
  }

  @Test
  void grantsAreAcceptedButNotKept() throws SQLException {
    run("grant select on varve.s.seed to reporter;", "revoke select on varve.s.seed from other;");

    assertThat(rows("show grants on varve.s.seed", "privilege", "grantee_name")).isEmpty();
  }

  @Test
  void snapshotClosesAHardDeleteAtTheClocksTime() throws SQLException {
    run(
        """
        create or replace transient table varve.s.snap as (
          select *, md5(coalesce(cast(id as varchar), '') || '|' || cast(at as varchar)) as dbt_scd_id,
            at as dbt_valid_from, nullif(at, at) as dbt_valid_to
          from (select id, at from varve.s.seed) sbq)""",
        "ALTER CLOCK SET '2026-02-01'",
        """
        create or replace temporary table "VARVE"."S"."SNAP__dbt_tmp" as (
          with source_data as (select * from varve.s.seed where id = 1)
          select 'delete' as dbt_change_type, snap.dbt_scd_id,
            to_timestamp_ntz(convert_timezone('UTC', current_timestamp())) as dbt_valid_to
          from varve.s.snap left join source_data on snap.id = source_data.id
          where source_data.id is null)""",
        """
        merge into varve.s.snap as dest using "VARVE"."S"."SNAP__dbt_tmp" as src
          on src.dbt_scd_id = dest.dbt_scd_id
        when matched and dest.dbt_valid_to is null and src.dbt_change_type in ('update', 'delete')
          then update set dbt_valid_to = src.dbt_valid_to
        when not matched and src.dbt_change_type = 'insert' then insert (dbt_scd_id) values (dbt_scd_id)""");

    assertThat(rows("select id, dbt_valid_to from varve.s.snap order by id"))
        .containsExactly("1 | null", "2 | 2026-02-01 00:00:00.000");
  }

  @Test
  void unitTestComparesTypedFixtures() throws SQLException {
    List<String> rows =
        rows(
            """
            with dbt_internal_unit_test_actual as (
              select id, 'actual' as "actual_or_expected" from (
                with __dbt__cte__seed as (
                  select try_cast('001' as NUMBER(38,0)) as id, try_cast(null as character varying(9)) as plan)
                select * from __dbt__cte__seed) _dbt_internal_unit_test_actual),
            dbt_internal_unit_test_expected as (
              select try_cast('1' as NUMBER(38,0)) as id, 'expected' as "actual_or_expected")
            select * from dbt_internal_unit_test_actual union all select * from dbt_internal_unit_test_expected""",
            "ID",
            "actual_or_expected");

    assertThat(rows).containsExactly("1 | actual", "1 | expected");
  }

  @Test
  void dataTestStoresAndCountsFailures() throws SQLException {
    run(
        "create schema if not exists varve.s_dbt_test__audit",
        "create or replace transient table varve.s_dbt_test__audit.t as (select * from varve.s.seed where fee is null)");

    assertThat(
            rows(
                """
                select count(*) as failures, count(*) != 0 as should_warn, count(*) > 5 as should_error
                from (select * from varve.s_dbt_test__audit.t) dbt_internal_test"""))
        .containsExactly("1 | TRUE | FALSE");
  }

  @Test
  void failFastCancelsTheOtherThreads() throws Exception {
    run("begin", "update varve.s.seed set fee = 0");
    try (Connection other = Snowflake.connect(server.port(), Map.of("LOCK_TIMEOUT", "60"))) {
      String id = Snowflake.rows(other, "select current_session()").get(0);
      FutureTask<List<String>> waiting =
          new FutureTask<>(() -> Snowflake.rows(other, "update varve.s.seed set fee = 1"));
      new Thread(waiting).start();
      while (!waiting.isDone()) {
        run("select system$cancel_all_queries(" + id + ")");
      }

      assertThatThrownBy(waiting::get).hasMessageContaining("CANCELLED");
    }
  }

  @Test
  void queryTagsAndCommentsAreKept() throws SQLException {
    run("alter session set query_tag = 'nightly'", "comment on table varve.s.seed is $$it's raw$$");

    assertThat(rows("show parameters like 'query_tag' in session", "value"))
        .containsExactly("nightly");
    assertThat(
            rows("select comment from varve.information_schema.tables where table_name = 'SEED'"))
        .containsExactly("it's raw");
  }
}
