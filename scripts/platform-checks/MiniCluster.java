import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.log4j.BasicConfigurator;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;

/** Runs HDFS and YARN on 127.0.0.1 until its input closes. It writes a client's settings to FOLDER/conf. */
public final class MiniCluster {
    private static final String HOST = "127.0.0.1";

    private MiniCluster() {}

    public static void main(String[] arguments) throws Exception {
        // Hadoop's own threads would keep a cluster that failed to start alive.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            failure.printStackTrace();
            System.exit(1);
        });
        BasicConfigurator.configure();
        Logger.getRootLogger().setLevel(Level.WARN);
        Path folder = Path.of(arguments[0]);
        Configuration conf = new YarnConfiguration();
        conf.set("yarn.resourcemanager.hostname", HOST);
        conf.set("yarn.resourcemanager.bind-host", HOST);
        conf.set("yarn.nodemanager.bind-host", HOST);
        conf.set("yarn.nodemanager.disk-health-checker.enable", "false");
        conf.set("yarn.nodemanager.vmem-check-enabled", "false");
        conf.set("yarn.scheduler.capacity.root.queues", "default");
        conf.set("yarn.scheduler.capacity.root.default.capacity", "100");
        conf.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
        conf.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192");
        try (MiniDFSCluster hdfs = new MiniDFSCluster.Builder(conf, folder.resolve("hdfs").toFile()).build();
                MiniYARNCluster yarn = new MiniYARNCluster("localsvm", 1, 1, 1)) {
            hdfs.waitActive();
            yarn.init(conf);
            yarn.start();
            Configuration client = new Configuration(false);
            client.set("fs.defaultFS", hdfs.getURI().toString());
            client.set("dfs.replication", "1");
            for (String key : List.of(YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
                client.set(key, yarn.getConfig().get(key));
            }
            Path written = folder.resolve("core-site.xml");
            try (OutputStream out = Files.newOutputStream(written)) {
                client.writeXml(out);
            }
            // YARN's defaults outrank core-site.xml, which comes last because clients wait for it.
            Files.copy(written, Files.createDirectories(folder.resolve("conf")).resolve("yarn-site.xml"));
            Files.move(written, folder.resolve("conf/core-site.xml"));
            System.in.readAllBytes();
        }
        System.exit(0);
    }
}
