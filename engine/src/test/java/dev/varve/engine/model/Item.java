package dev.varve.engine.model;

/** The value in these tests. Either field may be null. */
record Item(String tier, String note) {
  Item filledFrom(Item previous) {
    return new Item(tier == null ? previous.tier : tier, note == null ? previous.note : note);
  }

  @Override
  public String toString() {
    return tier + "/" + note;
  }
}
