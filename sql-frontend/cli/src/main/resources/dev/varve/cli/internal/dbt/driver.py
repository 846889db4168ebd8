"""Keeps dbt warm for `varve verify`, and reports the statements that it sends.

Each line of standard input is a request in JSON, and each line of standard output a message.
The arguments are flags for every dbt command.
"""

import datetime
import functools
import gc
import json
import os
import pickle
import sys
from typing import Any

from loopback import refuse_other_hosts

TAG = "varve_selected"

# The project is parsed in this year. If a config then mentions it, the config reads the clock.
PARSED_AT = datetime.datetime(2087, 6, 15, 12, tzinfo=datetime.timezone.utc)

messages = os.fdopen(os.dup(1), "w", encoding="utf-8")
os.dup2(2, 1)
clock = PARSED_AT
tapped = False


def send(**message: Any) -> None:
    print(json.dumps(message), file=messages, flush=True)


sys.addaudithook(refuse_other_hosts)
gc.disable()  # Until the project is parsed: what is made by then lives on.

try:
    import dbt.adapters.snowflake
    import dbt.context.base
    import dbt.tracking
    import pytz
    import snowflake.connector.auth._auth
    from configs import code_reads_clock, yaml_reads_clock
    from dbt.artifacts.resources import Hook
    from dbt.cli.main import cli, dbtRunner
    from dbt.materializations.incremental.microbatch import MicrobatchBuilder
    from dbt.plugins.manager import PluginManager
    from dbt_common.behavior_flags import BehaviorFlagRendered
    from dbt_common.clients.jinja import MacroFuzzEnvironment, parse, template_cache
    from dbt_common.events.contextvars import get_node_info
    from dbt_common.invocation import get_invocation_id
    from decisions import Journal, Probes
    from snowflake.connector.constants import FIELD_ID_TO_NAME
    from snowflake.connector.cursor import SnowflakeCursor
except ImportError as missing:
    send(
        errors=[f"{missing}. Install dbt-core 1.9 or later and dbt-snowflake for {sys.executable}."]
    )
    sys.exit()


def current_node() -> str:
    return str(get_node_info().get("unique_id", ""))


journal = Journal(current_node, get_invocation_id)


def read_clock() -> datetime.datetime:
    journal.read_clock = True
    return clock


def forget_flag_variables() -> None:
    """Variables such as DBT_FULL_REFRESH and DBT_STATE would change what a run does."""
    for command in (cli, *cli.commands.values()):
        for parameter in command.params:
            names = parameter.envvar or []
            for name in [names] if isinstance(names, str) else names:
                os.environ.pop(name, None)


class Datetime(datetime.datetime):
    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return read_clock().astimezone(tz) if tz else read_clock().replace(tzinfo=None)

    @classmethod
    def utcnow(cls) -> Any:
        return cls.now()

    @classmethod
    def today(cls) -> Any:
        return cls.now()


class Date(datetime.date):
    @classmethod
    def today(cls) -> Any:
        return read_clock().date()


def take_over_the_clock() -> None:
    """Makes run_started_at, modules.datetime and microbatch models read the request's clock."""
    modules = dbt.context.base.get_datetime_module_context()
    modules.update(datetime=Datetime, date=Date)
    dbt.context.base.get_datetime_module_context = lambda: modules
    dbt.tracking.User.run_started_at = property(lambda _: clock, lambda _, value: None)

    build_end_time = MicrobatchBuilder.build_end_time
    build_batches = MicrobatchBuilder.build_batches

    def end_time(builder: Any) -> Any:
        # A real run never starts exactly on the line between two batches.
        builder.default_end_time = read_clock().replace(microsecond=clock.microsecond or 1)
        return build_end_time(builder)

    def batches(builder: Any, start: Any, end: Any) -> Any:
        # A first build would take a batch for every day since the model's `begin`.
        return build_batches(builder, start, end) if builder.is_incremental else [(start, end)]

    MicrobatchBuilder.build_end_time = end_time
    MicrobatchBuilder.build_batches = batches


def tap_statements() -> None:
    """Reports each statement. The reply to a query's answer is the query to run in its place."""
    execute = SnowflakeCursor.execute

    def tap(cursor: Any, command: str, params: Any = None, **options: Any) -> Any:
        result = execute(cursor, command, params, **options)
        if not tapped:
            return result
        send(node=current_node(), sql=cursor.query if params else command)
        if not json.loads(sys.stdin.readline()):
            return result
        send(
            columns=[
                {"name": c.name, "type": FIELD_ID_TO_NAME[c.type_code], "scale": c.scale or 0}
                for c in cursor.description
            ],
            rows=[[c if c is None else str(c) for c in row] for row in cursor.fetchall()],
        )
        query = json.loads(sys.stdin.readline())
        journal.answer_queries += query
        return execute(cursor, query)

    SnowflakeCursor.execute = tap


def probe_templates(manifest: Any) -> None:
    """From now on each template is compiled once, and with probes unless it is dbt's own."""
    built_in = {
        macro.macro_sql
        for macro in manifest.macros.values()
        if macro.package_name in ("dbt", "dbt_snowflake")
    }
    compile_template = MacroFuzzEnvironment.compile
    compiled: dict[tuple[type, str], Any] = {}

    def compile_once(environment: Any, source: str) -> Any:
        key = (type(environment), source)
        if key not in compiled:
            tree = environment.parse(source)
            if source not in built_in:
                tree = Probes(journal, source).visit(tree).set_environment(environment)
            compiled[key] = compile_template(environment, tree)
        return compiled[key]

    MacroFuzzEnvironment.compile = compile_once
    template_cache.clear()


def skip_repeated_work() -> None:
    """Each run would search for plugins, and walk the stack to name its caller."""
    PluginManager.get_prefixed_modules = functools.cache(PluginManager.get_prefixed_modules)
    BehaviorFlagRendered._default_source = staticmethod(lambda: "dbt")
    snowflake.connector.auth._auth.get_application_path = lambda: "dbt"


def errors_of(outcome: Any) -> list[str]:
    if outcome.exception:
        return [str(outcome.exception)]
    results = getattr(outcome.result, "results", [])
    failed = [one for one in results if one.status in ("error", "partial success")]
    # The compiled file is in a folder that will be gone.
    return [str(one.message).split("\n  compiled code at ")[0] for one in failed]


class Project:
    """A parsed project. A run leaves compiled SQL in the nodes, so each gets fresh ones."""

    def __init__(self, flags: list[str]) -> None:
        self.flags = flags
        self.manifest: Any = None
        self.nodes: dict[str, bytes] = {}
        self.config_reads_clock = False

    def parse(self) -> list[str]:
        outcome = dbtRunner().invoke(["parse", "--no-partial-parse", "--write-json", *self.flags])
        if outcome.success:
            self.manifest = outcome.result
            nodes = self.manifest.nodes
            self.nodes = {name: pickle.dumps(node) for name, node in nodes.items()}
            self.config_reads_clock = self.config_reads_clock or any(
                str(PARSED_AT.year) in str(node.config)
                or yaml_reads_clock(node, self.manifest)
                or code_reads_clock(node, self.manifest, parse)
                for node in nodes.values()
            )
        return errors_of(outcome)

    def invoke(self, arguments: list[str]) -> Any:
        return dbtRunner(self.manifest).invoke([*arguments, "--no-write-json", *self.flags])

    def select(self, selector: str) -> None:
        outcome = self.invoke(
            ["ls", "--select", selector, "--output", "json", "--output-keys", "unique_id"]
        )
        found = [json.loads(line)["unique_id"] for line in outcome.result or []]
        send(errors=errors_of(outcome), selected=found)

    def run(self, command: str, names: list[str]) -> list[str]:
        journal.clear()
        if self.config_reads_clock and (errors := self.parse()):
            return errors
        nodes = self.manifest.nodes
        # A run renders the code again, but YAML decides only while it is parsed.
        if not any(yaml_reads_clock(nodes[name], self.manifest) for name in names):
            journal.clear()
        journal.read_clock = self.config_reads_clock
        for name, node in nodes.items():
            if name in names or TAG in node.tags or node.resource_type == "operation":
                nodes[name] = pickle.loads(self.nodes[name])
        for name in names:
            self.prepare(nodes[name])
        selection = ["--select", f"tag:{TAG}", "--indirect-selection", "empty"]
        return errors_of(self.invoke([command, *selection]))

    @staticmethod
    def prepare(node: Any) -> None:
        node.tags.append(TAG)
        if node.resource_type == "test":
            node.config.store_failures = False
            node.config.store_failures_as = None
        elif node.config.materialized == "dynamic_table":
            # A run stands for one refresh, and no schedule runs between two.
            actions = ("suspend", "refresh")
            hooks = [Hook(sql="alter dynamic table {{ this }} " + one) for one in actions]
            node.config.post_hook[:0] = hooks


def main() -> None:
    global clock, tapped
    forget_flag_variables()
    take_over_the_clock()
    tap_statements()
    skip_repeated_work()
    project = Project(sys.argv[1:])
    errors = project.parse()
    send(errors=errors)
    if errors:
        return
    probe_templates(project.manifest)
    gc.freeze()
    gc.enable()
    while line := sys.stdin.readline():
        request = json.loads(line)
        if "select" in request:
            project.select(request["select"])
            continue
        clock = datetime.datetime.fromisoformat(request["clock"]).replace(tzinfo=pytz.utc)
        tapped = request["tapped"]
        errors = project.run(request["command"], request["nodes"])
        send(
            errors=errors,
            invocationId=get_invocation_id(),
            readClock=journal.read_clock,
            decisions=journal.report(),
        )


main()
