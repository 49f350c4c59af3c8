package io.dataxosgi.format.excel;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.dataxosgi.kit.bytes.WriteBuffer;
import io.dataxosgi.kit.format.column.BinaryText;
import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.WriteContext;
import io.dataxosgi.spi.file.FileFormat;
import io.dataxosgi.spi.file.OutputFile;
import io.dataxosgi.spi.row.Kind;
import io.dataxosgi.spi.row.Row;
import io.dataxosgi.spi.row.RowBatch;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Writes one workbook as a stream. Each text stands in its own cell, so nothing is held, and none can be a formula. */
final class XlsxRowWriter implements FileFormat.RowWriter {
    private static final String MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
    private static final String LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final String TYPES = "application/vnd.openxmlformats-officedocument.spreadsheetml.";
    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final int FLUSH_SIZE = 1 << 16;
    private static final long WITHOUT_EXPONENT = 100_000_000_000L;

    private final String name;
    private final ZipOutputStream zip;
    private final CellFitter fitter;
    private final byte[][] cellStarts;
    private final WriteBuffer xml = new WriteBuffer();
    private int rows;

    XlsxRowWriter(OutputFile file, String sheet, WriteContext context) throws IOException {
        name = file.name();
        fitter = new CellFitter(file.columns(), context);
        cellStarts = IntStream.range(0, fitter.values.length)
                .mapToObj(column -> ("<c r=\"" + Sheet.letters(column)).getBytes(US_ASCII))
                .toArray(byte[][]::new);
        zip = new ZipOutputStream(file.stream());
        // The usual level takes three times as long, for a fifth less.
        zip.setLevel(Deflater.BEST_SPEED);
        writeParts(sheet);
        zip.putNextEntry(new ZipEntry("xl/worksheets/sheet1.xml"));
        // At the usual width, Excel would show a date and time as #####.
        write(DECLARATION + "<worksheet xmlns=\"" + MAIN + "\"><cols><col min=\"1\" max=\"" + cellStarts.length
                + "\" width=\"20\" customWidth=\"1\"/></cols><sheetData>");
        IntStream.range(0, cellStarts.length)
                .forEach(column ->
                        fitter.values[column].setText(file.columns().get(column).name()));
        writeRow();
    }

    private void writeParts(String sheet) throws IOException {
        part("[Content_Types].xml", """
                <Types xmlns='http://schemas.openxmlformats.org/package/2006/content-types'>
                <Default Extension='rels' ContentType='application/vnd.openxmlformats-package.relationships+xml'/>
                <Default Extension='xml' ContentType='application/xml'/>
                <Override PartName='/xl/workbook.xml' ContentType='%1$ssheet.main+xml'/>
                <Override PartName='/xl/styles.xml' ContentType='%1$sstyles+xml'/>
                <Override PartName='/xl/worksheets/sheet1.xml' ContentType='%1$sworksheet+xml'/></Types>""".formatted(TYPES));
        part("_rels/.rels", links(link("officeDocument", "xl/workbook.xml")));
        part(
                "xl/_rels/workbook.xml.rels",
                links(link("worksheet", "worksheets/sheet1.xml") + link("styles", "styles.xml")));
        part("xl/styles.xml", "<styleSheet xmlns='" + MAIN + "'>" + CellStyle.all() + "</styleSheet>");
        byte[] utf8 = sheet.getBytes(UTF_8);
        escape(utf8, 0, utf8.length);
        String escaped = new String(xml.array(), 0, xml.length(), UTF_8)
                .replace("'", "&apos;")
                .replace("\"", "&quot;");
        xml.truncate(0);
        part(
                "xl/workbook.xml",
                "<workbook xmlns='" + MAIN + "' xmlns:r='" + LINKS + "'><fileVersion appName='"
                        + XlsxWorkbook.APPLICATION + "'/><sheets><sheet name='" + escaped
                        + "' sheetId='1' r:id='worksheet'/></sheets></workbook>");
    }

    private static String links(String links) {
        return "<Relationships xmlns='http://schemas.openxmlformats.org/package/2006/relationships'>" + links
                + "</Relationships>";
    }

    private static String link(String type, String target) {
        return "<Relationship Id='" + type + "' Type='" + LINKS + "/" + type + "' Target='" + target + "'/>";
    }

    /** Some readers search a part for double quotes, and do not parse it. */
    private void part(String path, String content) throws IOException {
        zip.putNextEntry(new ZipEntry(path));
        zip.write((DECLARATION + content.replace('\'', '"')).getBytes(UTF_8));
    }

    @Override
    public void write(RowBatch batch) throws IOException {
        for (Row row : batch) {
            if (fitter.fit(row)) {
                writeRow();
            }
        }
    }

    private void writeRow() throws IOException {
        if (++rows > Sheet.MOST_ROWS) {
            throw new JobException(
                    name
                            + ": a sheet holds at most 1,048,575 rows below its header; select fewer, divide them with partitionBy or maxFileSize, or choose another format");
        }
        byte[] number = Integer.toString(rows).getBytes(US_ASCII);
        write("<row r=\"");
        xml.write(number);
        write("\">");
        for (int column = 0; column < cellStarts.length; column++) {
            if (fitter.values[column].kind != Kind.NULL) {
                xml.write(cellStarts[column]);
                xml.write(number);
                writeCell(fitter.values[column]);
            }
        }
        write("</row>");
        if (xml.length() >= FLUSH_SIZE) {
            flush();
        }
    }

    private void writeCell(TypedValue value) {
        switch (value.kind) {
            case BOOLEAN -> write(value.number == 0 ? "\" t=\"b\"><v>0</v></c>" : "\" t=\"b\"><v>1</v></c>");
            case LONG ->
                writeNumber(
                        Math.abs(value.number) < WITHOUT_EXPONENT ? CellStyle.NUMBER : CellStyle.WHOLE,
                        Long.toString(value.number));
            case DOUBLE -> writeNumber(CellStyle.NUMBER, Double.toString(value.real));
            case DATE -> writeNumber(CellStyle.DATE, Long.toString(serial(value.number)));
            case TIME -> writeNumber(CellStyle.TIME, Double.toString(value.number / 1e6 / NumberFormat.MILLIS_PER_DAY));
            case DATE_TIME -> {
                long millis = value.number * 1000 + value.nano / 1_000_000;
                double time = (double) Math.floorMod(millis, NumberFormat.MILLIS_PER_DAY) / NumberFormat.MILLIS_PER_DAY;
                writeNumber(
                        CellStyle.DATE_TIME,
                        Double.toString(serial(Math.floorDiv(millis, NumberFormat.MILLIS_PER_DAY)) + time));
            }
            case BYTES -> {
                value.setText(
                        BinaryText.hex(Arrays.copyOfRange(value.bytes, value.offset, value.offset + value.length)));
                writeText(CellStyle.BYTES, value);
            }
            default -> {
                value.spell();
                writeText(value.kind == Kind.INSTANT ? CellStyle.INSTANT : CellStyle.TEXT, value);
            }
        }
    }

    private static long serial(long epochDay) {
        long serial = epochDay + NumberFormat.EPOCH;
        return serial > NumberFormat.FALSE_LEAP_DAY ? serial : serial - 1;
    }

    private void writeNumber(CellStyle style, String digits) {
        writeStyle(style);
        write("\"><v>");
        write(digits);
        write("</v></c>");
    }

    private void writeText(CellStyle style, TypedValue text) {
        writeStyle(style);
        write("\" t=\"inlineStr\"><is><t xml:space=\"preserve\">");
        escape(text.bytes, text.offset, text.offset + text.length);
        write("</t></is></c>");
    }

    private void writeStyle(CellStyle style) {
        if (style != CellStyle.NUMBER) {
            write("\" s=\"");
            xml.write('0' + style.index);
        }
    }

    /** XML cannot hold most control characters, so Excel spells them as _x0001_. That makes such a text need an escape too. */
    private void escape(byte[] text, int from, int end) {
        int copied = from;
        for (int at = from; at < end; at++) {
            int next = text[at];
            boolean noCharacter =
                    next == (byte) 0xef && text[at + 1] == (byte) 0xbf && (text[at + 2] | 1) == (byte) 0xbf;
            boolean coded = (next >= 0 && next < ' ' && next != '\t' && next != '\n' && next != '\r')
                    || (next == '_' && looksCoded(text, at, end));
            if (noCharacter || coded || next == '&' || next == '<' || next == '>' || next == '\r') {
                xml.write(text, copied, at - copied);
                int character = noCharacter ? 0xfffe | (text[at + 2] & 1) : next;
                write(
                        noCharacter || coded
                                ? "_x" + HexFormat.of().withUpperCase().toHexDigits((char) character) + "_"
                                : "&#" + next + ";");
                copied = at + (noCharacter ? 3 : 1);
            }
        }
        xml.write(text, copied, end - copied);
    }

    /** What follows the digits may get its own escape, which starts with the missing underscore. */
    private static boolean looksCoded(byte[] text, int at, int end) {
        return end - at > 6
                && text[at + 1] == 'x'
                && IntStream.range(at + 2, at + 6).allMatch(index -> HexFormat.isHexDigit(text[index]));
    }

    private void write(String ascii) {
        xml.write(ascii.getBytes(US_ASCII));
    }

    private void flush() throws IOException {
        zip.write(xml.array(), 0, xml.length());
        xml.truncate(0);
    }

    @Override
    public void finish() throws IOException {
        write("</sheetData></worksheet>");
        flush();
        zip.close();
    }
}
