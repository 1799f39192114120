package dev.propolis.spark;

import dev.propolis.spi.Runner;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.Partitioner;
import scala.Tuple2;

/**
 * One level of the tree in which states are merged, and the shuffle that leads to it. A node takes
 * consecutive states of one group. The partitions for the nodes come after any for buckets.
 *
 * <p>A shuffled key is a slot, the number of an input, and a block's number within that input. So
 * sorting restores the order in which things were made, however Spark fetched them.
 */
final class Level extends Partitioner {
  static final int FAN_IN = 16;

  private static final long serialVersionUID = 1L;
  private static final int STATE_SLOT = Runner.BUCKETS;
  private static final int BLOCK_BITS = 26;
  private static final int INPUT_BITS = 28;

  private final int[] nodeOfInput;
  private final int[] nodesByGroup;
  private final int nodes;
  private final int buckets;
  private final int mergers;

  Level(int[] inputsByGroup, int buckets, int parallelism) {
    IntStream.Builder parents = IntStream.builder();
    nodesByGroup = new int[inputsByGroup.length];
    int first = 0;
    for (int group = 0; group < inputsByGroup.length; group++) {
      for (int input = 0; input < inputsByGroup[group]; input++) {
        parents.add(first + input / FAN_IN);
      }
      nodesByGroup[group] = (inputsByGroup[group] + FAN_IN - 1) / FAN_IN;
      first += nodesByGroup[group];
    }
    this.nodeOfInput = parents.build().toArray();
    this.nodes = first;
    this.buckets = buckets;
    this.mergers = Math.max(1, Math.min(nodes, Math.max(parallelism, nodes / FAN_IN)));
  }

  static long blockKey(int bucket, int input, int block) {
    return (((long) bucket << INPUT_BITS) | input) << BLOCK_BITS | block;
  }

  static long stateKey(int input) {
    return blockKey(STATE_SLOT, input, 0);
  }

  private int nodeOf(long key) {
    return nodeOfInput[(int) (key >>> BLOCK_BITS) & ((1 << INPUT_BITS) - 1)];
  }

  int[] nodesByGroup() {
    return nodesByGroup;
  }

  /** Whether so few states come out that the driver may as well merge the rest. */
  boolean isLast() {
    return nodes <= FAN_IN || IntStream.of(nodesByGroup).allMatch(count -> count <= 1);
  }

  boolean isBucket(int partition) {
    return partition < buckets;
  }

  @Override
  public int numPartitions() {
    return buckets + mergers;
  }

  @Override
  public int getPartition(Object shuffled) {
    long key = (Long) shuffled;
    int slot = (int) (key >>> (INPUT_BITS + BLOCK_BITS));
    return slot == STATE_SLOT ? buckets + (int) ((long) nodeOf(key) * mergers / nodes) : slot;
  }

  /** Turns the sorted states of one partition into those of its nodes. */
  Iterator<Tuple2<Long, byte[]>> merge(
      Iterator<Tuple2<Long, byte[]>> states, Runner.Merger merger) {
    List<Tuple2<Long, byte[]>> merged = new ArrayList<>();
    List<byte[]> children = new ArrayList<>();
    Tuple2<Long, byte[]> next = states.hasNext() ? states.next() : null;
    while (next != null) {
      int node = nodeOf(next._1());
      children.add(next._2());
      next = states.hasNext() ? states.next() : null;
      if (next == null || nodeOf(next._1()) != node) {
        byte[] state =
            children.size() == 1 ? children.get(0) : merger.merge(children, Executor.machine());
        merged.add(new Tuple2<>(stateKey(node), state));
        children = new ArrayList<>();
      }
    }
    return merged.iterator();
  }
}
