package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.row.DataException;
import io.dataxosgi.spi.row.Kind;
import java.io.IOException;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** The rows of a sheet's XML. A formula gives the result that is stored with it. */
final class XlsxSheet extends Sheet {
    private static final int SHORT_NUMBER = 15;

    private final XlsxWorkbook book;
    private final XMLStreamReader xml;
    private int column;

    XlsxSheet(XlsxWorkbook book, XMLStreamReader xml) {
        this.book = book;
        this.xml = xml;
    }

    @Override
    boolean next() throws IOException {
        try {
            String name = book.parts.nextElement(xml);
            while (!name.isEmpty()
                    && !(name.equals("row") && xml.getNamespaceURI().endsWith("main"))) {
                name = book.parts.nextElement(xml);
            }
            if (!name.isEmpty()) {
                readRow();
            }
            return !name.isEmpty();
        } catch (XMLStreamException e) {
            throw XlsxWorkbook.damaged(e);
        } catch (NumberFormatException | DateTimeException e) {
            throw new IOException(
                    "the cell " + letters(Math.max(0, column)) + number() + " holds no value of its type", e);
        }
    }

    private void readRow() throws IOException, XMLStreamException {
        String number = xml.getAttributeValue(null, "r");
        startRow(number == null ? number() + 1 : Long.parseLong(number));
        column = -1;
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            if (xml.getLocalName().equals("c")) {
                readCell();
            } else {
                XlsxWorkbook.richText(xml);
            }
            book.parts.endRun();
        }
    }

    private void readCell() throws IOException, XMLStreamException {
        String type = "n";
        int style = 0;
        column++;
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            switch (xml.getAttributeLocalName(index)) {
                case "r" -> column = columnOf(xml.getAttributeValue(index));
                case "t" -> type = xml.getAttributeValue(index);
                case "s" -> style = Integer.parseInt(xml.getAttributeValue(index));
                default -> {}
            }
        }
        String value = null;
        boolean formula = false;
        while (xml.nextTag() == XMLStreamConstants.START_ELEMENT) {
            String name = xml.getLocalName();
            String text = name.equals("v") ? xml.getElementText() : XlsxWorkbook.richText(xml);
            formula |= name.equals("f");
            value = name.equals("v") || name.equals("is") ? text : value;
        }
        if (value != null && (!value.isEmpty() || type.equals("str") || type.equals("inlineStr"))) {
            fill(type, style, value, put(column));
        } else if (formula) {
            TypedValue cell = put(column);
            cell.setText("=");
            cell.fault = new DataException(
                    "formula with no result",
                    "the workbook was never calculated; open it in a spreadsheet, and save it");
        }
    }

    private static int columnOf(String reference) {
        int number = 0;
        for (int at = 0; at < reference.length() && reference.charAt(at) >= 'A' && number <= MOST_COLUMNS; at++) {
            number = 26 * number + reference.charAt(at) - 'A' + 1;
        }
        return number - 1;
    }

    private void fill(String type, int style, String value, TypedValue cell) throws IOException {
        switch (type) {
            case "s" -> book.strings.get(Long.parseLong(value.strip()), cell);
            case "inlineStr" -> fillText(book.isOwn() ? style : 0, value, cell);
            case "str" -> cell.setText(XlsxWorkbook.unescape(value));
            case "b" -> cell.setNumber(Kind.BOOLEAN, value.equals("1") || value.equalsIgnoreCase("true") ? 1 : 0);
            case "e" -> setError(value, cell);
            case "d" -> fillIsoDate(value, formatOf(style), cell);
            default -> fillNumber(value, formatOf(style), cell);
        }
    }

    private NumberFormat formatOf(int style) {
        return style >= 0 && style < book.formats.size() ? book.formats.get(style) : NumberFormat.GENERAL;
    }

    /** Excel would round a long whole number, but other programs store all of its digits. */
    private void fillNumber(String value, NumberFormat format, TypedValue cell) {
        boolean whole = value.length() <= TypedValue.LONG_DIGITS + 1;
        for (int at = value.startsWith("-") ? 1 : 0; whole && at < value.length(); at++) {
            whole = value.charAt(at) >= '0' && value.charAt(at) <= '9';
        }
        if (whole
                && value.length() > SHORT_NUMBER
                && format.equals(NumberFormat.GENERAL)
                && new BigInteger(value).bitLength() < Long.SIZE) {
            cell.setNumber(Kind.LONG, Long.parseLong(value));
        } else {
            format.fill(
                    whole && value.length() <= SHORT_NUMBER ? Long.parseLong(value) : Double.parseDouble(value),
                    book.from1904,
                    cell);
        }
    }

    /** Excel has no instants and no bytes, so this format writes them as texts with styles of their own. */
    private static void fillText(int style, String value, TypedValue cell) {
        if (style == CellStyle.INSTANT.index) {
            Instant instant = Instant.parse(value);
            cell.setTime(Kind.INSTANT, instant.getEpochSecond(), instant.getNano());
        } else if (style == CellStyle.BYTES.index) {
            byte[] bytes = HexFormat.of().parseHex(value, 2, value.length());
            cell.setBytes(Kind.BYTES, bytes, 0, bytes.length);
        } else {
            cell.setText(value);
        }
    }

    private static void fillIsoDate(String value, NumberFormat format, TypedValue cell) {
        String local = value.replaceFirst("^T|Z$", "");
        if (!local.contains("-")) {
            cell.setNumber(Kind.TIME, LocalTime.parse(local).toNanoOfDay());
            return;
        }
        LocalDateTime time = LocalDateTime.parse(local.contains("T") ? local : local + "T00:00");
        if (!local.contains("T")
                || (format.shape() == NumberFormat.Shape.DATE
                        && time.toLocalTime().equals(LocalTime.MIDNIGHT))) {
            cell.setNumber(Kind.DATE, time.toLocalDate().toEpochDay());
        } else {
            Instant clock = time.toInstant(ZoneOffset.UTC);
            cell.setTime(Kind.DATE_TIME, clock.getEpochSecond(), clock.getNano());
        }
    }

    @Override
    double progress() {
        return book.parts.progress();
    }
}
