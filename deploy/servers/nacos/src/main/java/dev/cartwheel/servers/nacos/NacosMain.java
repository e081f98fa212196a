package dev.cartwheel.servers.nacos;

import com.alibaba.nacos.NacosServerBasicApplication;
import com.alibaba.nacos.NacosServerWebApplication;
import com.alibaba.nacos.console.NacosConsole;
import com.alibaba.nacos.core.listener.startup.NacosStartUp;
import com.alibaba.nacos.core.listener.startup.NacosStartUpManager;
import com.alibaba.nacos.sys.env.DeploymentType;
import com.alibaba.nacos.sys.env.EnvUtil;
import com.alipay.sofa.jraft.storage.impl.RocksDBLogStorage;
import com.alipay.sofa.jraft.util.StorageOptionsFactory;
import org.springframework.boot.Banner;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;

/** Starts the core, the HTTP API and the console of Nacos, each a Spring application. */
public final class NacosMain {
    private NacosMain() {}

    public static void main(String[] args) {
        try {
            EnvUtil.setDeploymentType(DeploymentType.MERGED);
            shrinkRaftLogs();
            ConfigurableApplicationContext core =
                    phase(NacosStartUp.CORE_START_UP_PHASE, NacosServerBasicApplication.class)
                            .web(WebApplicationType.NONE)
                            .initializers(context ->
                                    context.getBeanFactory().addBeanPostProcessor(new NoUdpPush()))
                            .run();
            phase(NacosStartUp.WEB_START_UP_PHASE, NacosServerWebApplication.class)
                    .parent(core)
                    .run();
            phase(NacosStartUp.CONSOLE_START_UP_PHASE, NacosConsole.class).parent(core).run();
        } catch (RuntimeException | LinkageError e) {
            // The threads of the phases that did start would keep a useless process alive.
            Thread.currentThread().getThreadGroup().uncaughtException(Thread.currentThread(), e);
            System.exit(1);
        }
    }

    /** Ten nearly empty tables would each hold a Bloom filter of an eighth of 128 MB. */
    private static void shrinkRaftLogs() {
        StorageOptionsFactory.registerRocksDBColumnFamilyOptions(
                RocksDBLogStorage.class,
                StorageOptionsFactory.getDefaultRocksDBColumnFamilyOptions()
                        .setWriteBufferSize(4 << 20));
    }

    private static SpringApplicationBuilder phase(String name, Class<?> application) {
        NacosStartUpManager.start(name);
        return new SpringApplicationBuilder(application).bannerMode(Banner.Mode.OFF);
    }
}
