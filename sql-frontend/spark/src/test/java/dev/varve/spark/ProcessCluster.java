package dev.varve.spark;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.ExternalClusterManager;
import org.apache.spark.scheduler.SchedulerBackend;
import org.apache.spark.scheduler.TaskScheduler;
import org.apache.spark.scheduler.TaskSchedulerImpl;
import org.apache.spark.scheduler.cluster.CoarseGrainedSchedulerBackend;

/**
 * A cluster whose executors are processes that a test starts and kills. Spark's own {@code
 * local-cluster} would need an installed Spark, and would open web pages.
 */
public final class ProcessCluster implements ExternalClusterManager {
  static final String MASTER = "processes";

  /** Starts an executor with this JVM's options and classes, which keeps its files in a folder. */
  static Process startExecutor(SparkContext spark, int id, Path folder) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.add("org.apache.spark.executor.CoarseGrainedExecutorBackend");
    String driver =
        "spark://CoarseGrainedScheduler@127.0.0.1:" + spark.conf().get("spark.driver.port");
    command.addAll(List.of("--driver-url", driver, "--app-id", spark.applicationId()));
    command.addAll(List.of("--executor-id", "" + id, "--hostname", "127.0.0.1", "--cores", "1"));
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(Redirect.DISCARD);
    builder.environment().put("SPARK_LOCAL_DIRS", folder.toString());
    return builder.start();
  }

  @Override
  public boolean canCreate(String master) {
    return master.equals(MASTER);
  }

  @Override
  public TaskScheduler createTaskScheduler(SparkContext spark, String master) {
    return new TaskSchedulerImpl(spark);
  }

  @Override
  public SchedulerBackend createSchedulerBackend(
      SparkContext spark, String master, TaskScheduler scheduler) {
    return new CoarseGrainedSchedulerBackend((TaskSchedulerImpl) scheduler, spark.env().rpcEnv());
  }

  @Override
  public void initialize(TaskScheduler scheduler, SchedulerBackend backend) {
    ((TaskSchedulerImpl) scheduler).initialize(backend);
  }
}
