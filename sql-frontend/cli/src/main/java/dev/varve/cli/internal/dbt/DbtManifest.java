package dev.varve.cli.internal.dbt;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.graph.Traverser;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The nodes of a project, and what depends on what. */
final class DbtManifest {
  private final Map<String, DbtNode> nodes = new TreeMap<>();

  DbtManifest(JsonNode json) {
    for (String section : List.of("sources", "nodes")) {
      json.path(section)
          .properties()
          .forEach(one -> nodes.put(one.getKey(), new DbtNode(one.getKey(), one.getValue())));
    }
  }

  Optional<DbtNode> find(String id) {
    return Optional.ofNullable(nodes.get(id));
  }

  /** The models and snapshots that a verification can say something about. */
  List<DbtNode> verifiable() {
    return nodes.values().stream().filter(DbtNode::keepsState).toList();
  }

  List<DbtNode> sources() {
    return nodes.values().stream().filter(node -> node.is("source")).toList();
  }

  /** All that a node needs, each after what it needs, and the node itself last. */
  List<DbtNode> lineageOf(DbtNode node) {
    return ImmutableList.copyOf(Traverser.forGraph(this::parentsOf).depthFirstPostOrder(node));
  }

  /** The models and snapshots that a run must build for a node, the node itself last. */
  List<DbtNode> buildOf(DbtNode node) {
    return lineageOf(node).stream().filter(one -> !one.isInput()).toList();
  }

  /** Whether a model, snapshot, seed or source has a table of this name, in any schema. */
  boolean hasTable(String name) {
    return nodes.values().stream()
        .flatMap(node -> node.relation().stream())
        .anyMatch(table -> table.endsWith(List.of(name)));
  }

  /** The data tests that read nothing but these nodes, and whose failure is an error. */
  List<DbtNode> testsWithin(Collection<DbtNode> some) {
    return nodes.values().stream()
        .filter(node -> node.is("test") && !node.parents().isEmpty())
        .filter(test -> !test.config("severity").asText().equalsIgnoreCase("warn"))
        .filter(test -> some.containsAll(parentsOf(test)))
        .toList();
  }

  List<DbtNode> parentsOf(DbtNode node) {
    return node.parents().stream().flatMap(id -> find(id).stream()).distinct().toList();
  }
}
