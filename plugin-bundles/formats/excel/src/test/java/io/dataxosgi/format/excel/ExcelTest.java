package io.dataxosgi.format.excel;

import static io.dataxosgi.testkit.TestEngine.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.dataxosgi.api.communication.Counter;
import io.dataxosgi.format.text.TextFormat;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.plugin.file.AnyFileReader;
import io.dataxosgi.plugin.file.AnyFileWriter;
import io.dataxosgi.spi.Endpoint;
import io.dataxosgi.store.local.LocalStore;
import io.dataxosgi.testkit.TestEngine;
import io.dataxosgi.testkit.TestJob;
import io.dataxosgi.testkit.TestRun;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Apache POI's workbooks are the other side. */
class ExcelTest {
    @TempDir
    Path folder;

    private TestEngine engine;

    @BeforeEach
    void startEngine() {
        engine = new TestEngine(folder)
                .with("filereader", new AnyFileReader())
                .with("filewriter", new AnyFileWriter())
                .with("file", new LocalStore())
                .with("csv", new TextFormat.Csv())
                .with("xlsx", new ExcelFormat.Xlsx())
                .with("xls", new ExcelFormat.Xls());
    }

    /** A text that starts with = is a formula, and one like 5|0.00 a number in a format. */
    private void save(String kind, List<List<List<Object>>> sheets) throws IOException {
        try (var book = WorkbookFactory.create(kind.equals("xlsx"));
                OutputStream out = Files.newOutputStream(folder.resolve("in." + kind))) {
            for (List<List<Object>> rows : sheets) {
                var sheet = book.createSheet("S" + book.getNumberOfSheets());
                for (List<Object> values : rows) {
                    var row = sheet.createRow(sheet.getPhysicalNumberOfRows());
                    IntStream.range(0, values.size())
                            .forEach(column -> fill(row.createCell(column), values.get(column)));
                }
            }
            book.getCreationHelper().createFormulaEvaluator().evaluateAll();
            book.write(out);
        }
    }

    private static void fill(Cell cell, Object value) {
        if (value instanceof Boolean truth) {
            cell.setCellValue(truth);
        } else if (value instanceof Number number) {
            cell.setCellValue(number.doubleValue());
        } else if (value instanceof String text && text.startsWith("=")) {
            cell.setCellFormula(text.substring(1));
        } else if (value instanceof String text && text.contains("|")) {
            var book = cell.getSheet().getWorkbook();
            cell.setCellValue(Double.parseDouble(text.split("\\|", 2)[0]));
            cell.setCellStyle(book.createCellStyle());
            cell.getCellStyle().setDataFormat(book.createDataFormat().getFormat(text.split("\\|", 2)[1]));
        } else if (value != null) {
            cell.setCellValue(value.toString());
        }
    }

    private TestRun read(String kind, String members) {
        return engine.read("filereader", "{'path': 'in." + kind + "', 'fileFormat': '" + kind + "'" + members + "}");
    }

    private TestJob writing(List<List<Object>> rows) {
        String header = TestEngine.json(IntStream.range(0, rows.get(0).size())
                .mapToObj(column -> "c" + column)
                .toList());
        return TestJob.fromRows(rows)
                .to(
                        "filewriter",
                        "{'path': '.', 'fileName': 'in', 'naming': 'single', 'writeMode': 'truncate', 'fileFormat': 'xlsx', 'header': "
                                + header + "}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void cellsAreWhatTheSheetShows(String kind) throws IOException {
        List<Object> stored = row(
                "007",
                "501|00000",
                1.5,
                7,
                true,
                "46027|m/d/yy",
                "46027.5|d.m.yyyy\\ hh:mm",
                "0.25|h:mm AM/PM",
                "1.26|[h]:mm",
                "59|yyyy\"年\"",
                "0.125|0.0%",
                "-3|#,##0.00 \"days\";[Red]-0.00",
                "=C2*2",
                "=A2&\"x\"",
                "=C2>1",
                null);
        save(
                kind,
                List.of(List.of(
                        IntStream.range(0, stored.size())
                                .<Object>mapToObj(column -> "c" + column)
                                .toList(),
                        stored)));

        assertThat(read(kind, "").assertSucceeded().rows())
                .containsExactly(row(
                        "007",
                        "00501",
                        1.5,
                        7L,
                        true,
                        LocalDate.of(2026, 1, 5),
                        LocalDateTime.of(2026, 1, 5, 12, 0),
                        LocalTime.of(6, 0),
                        "30:14:24",
                        LocalDate.of(1900, 2, 28),
                        0.125,
                        -3L,
                        3L,
                        "007x",
                        true,
                        null));
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void tableIsFoundBelowATitleAndAmongEmptySheets(String kind) throws IOException {
        save(
                kind,
                List.of(
                        List.of(),
                        List.of(
                                row("Trees"),
                                row(),
                                row(null, "id", "name"),
                                row(null, 5, "oak"),
                                row(null, null, null),
                                row(null, 6))));

        engine.copy("in." + kind, "out.csv", Map.of(), Endpoint.Existing.REFUSE).assertSucceeded();

        assertThat(folder.resolve("out.csv")).hasContent("id,name\n5,oak\n6,");
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void whatIsOpenIsAskedFor(String kind) throws IOException {
        save(
                kind,
                List.of(
                        List.of(row(5, "oak"), row(6, "elm")),
                        List.of(row("a", "b"), row("x", 1), row("y", 2), row("Total", "=B2+B3")),
                        List.of(row("a", "b"), row("x", "=1/0"))));

        assertThat(read(kind, "").error()).contains("\"S0\", \"S1\", \"S2\"", "--sheet");
        assertThat(read(kind, ", 'sheet': 'S9'").error()).contains("no sheet \"S9\"");
        assertThat(read(kind, ", 'sheet': 'S0'").error()).contains("row 1", "--header no");
        assertThat(read(kind, ", 'sheet': 's0', 'skipHeader': false").rows())
                .containsExactly(row(5L, "oak"), row(6L, "elm"));
        assertThat(read(kind, ", 'sheet': 'S1'").error()).contains("row 4", "total");
        assertThat(read(kind, ", 'sheet': 'S1', 'keepTotals': true").rows()).endsWith(row("Total", 3L));
        assertThat(read(kind, ", 'sheet': 'S2'").dirtyRows())
                .singleElement()
                .asString()
                .contains("line 2", "#DIV/0!");
        assertThat(read(kind, ", 'sheet': 'S2', 'nullFormat': '#DIV/0!'").rows())
                .containsExactly(row("x", null));
    }

    @Test
    void rowsWithOneCellAreTitlesOnlyIfThatIsSure() throws IOException {
        save(
                "xlsx",
                List.of(
                        List.of(row("name"), row("Ann"), row("Bob"), row("Cy", "left"), row("Di")),
                        List.of(row(null, "capital"), row("France", "Paris"), row("Spain", "Madrid")),
                        List.of(row("Sales"), row("Region:", "North"), row(), row("id", "name"), row(1, "Ann"))));

        assertThat(read("xlsx", ", 'sheet': 'S0'").error()).contains("row 1", "or a title");
        assertThat(read("xlsx", ", 'sheet': 'S0', 'skipLines': 0").rows()).hasSize(4);
        assertThat(read("xlsx", ", 'sheet': 'S1'").rows())
                .containsExactly(row("France", "Paris"), row("Spain", "Madrid"));
        assertThat(read("xlsx", ", 'sheet': 'S2'").error()).contains("row 2", "part of a title");
    }

    @Test
    void whatIsWrittenReadsBackAndIsNoFormula() throws IOException {
        List<List<Object>> rows = List.of(
                row(
                        "=1+1",
                        " a\r\n<b>&_x0041_\u0001\uffff ",
                        LocalDate.of(1900, 1, 1),
                        LocalDateTime.parse("9999-12-31T23:59:59.999"),
                        Instant.parse("1800-01-01T00:00:00.000000001Z")),
                row(null, null, null, null, null),
                row("", 999_999_999_999_999L, 0.1 + 0.2, LocalTime.parse("23:59:59.999"), false));

        assertThat(engine.run(writing(rows)).assertSucceeded().dirtyRows()).isEmpty();

        assertThat(read("xlsx", "").assertSucceeded().rows()).isEqualTo(rows);
        engine.verify(writing(rows)).assertSucceeded();
        try (var book = WorkbookFactory.create(folder.resolve("in.xlsx").toFile(), null, true)) {
            var first = book.getSheetAt(0).getRow(1);
            assertThat(first.getCell(0).getCellType()).isEqualTo(CellType.STRING);
            assertThat(first.getCell(1).getStringCellValue())
                    .isEqualTo(rows.get(0).get(1));
            assertThat(first.getCell(2).getLocalDateTimeCellValue().toLocalDate())
                    .isEqualTo(rows.get(0).get(2));
            assertThat(first.getCell(3).getLocalDateTimeCellValue())
                    .isEqualTo(rows.get(0).get(3));
        }
    }

    @Test
    void valueThatExcelCannotHoldIsDirty() {
        List<List<Object>> rows = Stream.of(
                        1_234_567_890_123_456L,
                        new BigDecimal("0.1234567890123456"),
                        Double.NaN,
                        "x".repeat(32_768),
                        LocalDate.of(1899, 12, 31),
                        LocalDateTime.parse("2026-01-05T10:00:00.0001"),
                        new BigDecimal("1e-400"),
                        123_456_789_012_345L)
                .map(value -> row(value))
                .toList();

        assertThat(engine.run(writing(rows)).assertSucceeded().totals().get(Counter.WRITTEN_RECORDS))
                .isOne();
    }

    @Test
    void rowsThatExcelCannotHoldFailTheJob() {
        assertThat(engine.run(writing(Collections.nCopies(1 << 20, row(true)))).error())
                .contains("at most 1,048,575 rows");
        assertThat(folder.resolve("in.xlsx")).doesNotExist();
    }

    @Test
    void sharedTextsBeyondTheMemoryAreKeptOnDisk() throws IOException {
        TypedValue cell = new TypedValue();
        try (SharedStrings strings = new SharedStrings()) {
            for (int index = 0; index < 700_000; index++) {
                strings.add("北".repeat(index % 20) + index);
            }
            for (int index : new Random(1).ints(20_000, 0, 700_000).toArray()) {
                strings.get(index, cell);
                assertThat(cell.text()).isEqualTo("北".repeat(index % 20) + index);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"xlsx", "xls"})
    void workbookThatIsCutOffFailsWithItsName(String kind) throws IOException {
        save(
                kind,
                List.of(IntStream.range(0, 3000)
                        .mapToObj(id -> row("n" + id, "x"))
                        .toList()));
        byte[] whole = Files.readAllBytes(folder.resolve("in." + kind));
        Files.write(folder.resolve("in." + kind), Arrays.copyOf(whole, whole.length * 2 / 3));

        TestRun run = read(kind, "");

        assertThat(run.error()).contains("in." + kind, "damaged");
        assertThat(run.rows()).isEmpty();
    }

    @Test
    void workbookThatExpandsPastTheLimitIsRefused() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve("in.xlsx")))) {
            zip.putNextEntry(new ZipEntry("xl/sharedStrings.xml"));
            for (int megabyte = 0; megabyte < 110; megabyte++) {
                zip.write(new byte[1 << 20]);
            }
        }

        assertThat(read("xlsx", "").error()).contains("in.xlsx expands", "maxExpansion");
    }
}
