package io.dataxosgi.format.orc;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.writer.WriterEncryptionVariant;

/** What Hive up to 2.1 needs of an ORC file, and later readers do not mind. */
final class OrcForHive {
    private OrcForHive() {}

    /** Hive 2.1 fails on a file whose writer's version it does not know. */
    static final class Options extends OrcFile.WriterOptions {
        Options(Configuration settings) {
            super(null, settings);
            writerVersion(OrcFile.WriterVersion.HIVE_13083);
        }
    }

    /**
     * Adds the old bounds of timestamps, without which Hive takes a column for all null and lets no filter match. They
     * are in its own zone, so they leave a day's room.
     */
    static final class Output extends PhysicalFsWriter {
        private static final long DAY = TimeUnit.DAYS.toMillis(1);

        Output(FSDataOutputStream out, OrcFile.WriterOptions options) throws IOException {
            super(out, options, new WriterEncryptionVariant[0]);
        }

        @Override
        public void writeIndex(StreamName name, OrcProto.RowIndex.Builder index) throws IOException {
            index.getEntryBuilderList().forEach(entry -> addBounds(entry.getStatisticsBuilder()));
            super.writeIndex(name, index);
        }

        @Override
        public void writeStatistics(StreamName name, OrcProto.ColumnStatistics.Builder statistics) {
            addBounds(statistics);
            super.writeStatistics(name, statistics);
        }

        private static void addBounds(OrcProto.ColumnStatistics.Builder statistics) {
            OrcProto.TimestampStatistics times = statistics.getTimestampStatistics();
            if (times.hasMinimumUtc()) {
                statistics
                        .getTimestampStatisticsBuilder()
                        .setMinimum(times.getMinimumUtc() - DAY)
                        .setMaximum(times.getMaximumUtc() + DAY);
            }
        }
    }
}
