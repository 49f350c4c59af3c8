package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.expansion.ExpansionLimit;
import io.dataxosgi.spi.file.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** A workbook of Excel 2007 or later. Only the formats stay in memory whole. */
final class XlsxWorkbook implements Workbook {
    /** What a workbook that this format writes calls its application. Any program that saves it names itself. */
    static final String APPLICATION = "datax-osgi";

    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");
    private static final int MOST_ENTRIES = 200_000;

    final XmlParts parts;
    final SharedStrings strings = new SharedStrings();
    final List<NumberFormat> formats = new ArrayList<>();
    boolean from1904;

    private final List<Tab> tabs = new ArrayList<>();
    private final List<String> sheetParts = new ArrayList<>();
    private boolean own;

    /** A link from one part to another. Its type is the last word of its URI. */
    private record Link(String type, String part) {}

    XlsxWorkbook(InputFile file, ExpansionLimit limit) throws IOException {
        parts = new XmlParts(file, limit);
        try {
            String book = linksOf("").values().stream()
                    .filter(link -> link.type.equals("officeDocument"))
                    .map(Link::part)
                    .findFirst()
                    .orElse("xl/workbook.xml");
            Map<String, Link> links = linksOf(book);
            readBook(parts.open(book), links);
            for (Link link : links.values()) {
                if (link.type.equals("styles") && parts.has(link.part)) {
                    readFormats(parts.open(link.part));
                } else if (link.type.equals("sharedStrings") && parts.has(link.part)) {
                    readStrings(parts.open(link.part));
                }
            }
        } catch (XMLStreamException e) {
            close();
            throw damaged(e);
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
    }

    static IOException damaged(XMLStreamException fault) {
        return fault.getCause() instanceof IOException cause ? cause : new IOException(fault.getMessage(), fault);
    }

    private Map<String, Link> linksOf(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        XMLStreamReader xml = parts.open(folder + "_rels/" + part.substring(folder.length()) + ".rels");
        Map<String, Link> links = new HashMap<>();
        for (String name = parts.nextElement(xml); !name.isEmpty(); name = parts.nextElement(xml)) {
            String target = attribute(xml, "Target");
            links.put(
                    attribute(xml, "Id"),
                    new Link(
                            attribute(xml, "Type").replaceFirst(".*/", ""),
                            target.startsWith("/") ? target.substring(1) : folder + target));
            checkCount(links.size());
        }
        return links;
    }

    private static void checkCount(int entries) throws IOException {
        if (entries > MOST_ENTRIES) {
            throw new IOException("it has more than " + MOST_ENTRIES + " sheets or formats");
        }
    }

    private static String attribute(XMLStreamReader xml, String name) {
        for (int index = 0; index < xml.getAttributeCount(); index++) {
            if (xml.getAttributeLocalName(index).equals(name)) {
                return xml.getAttributeValue(index);
            }
        }
        return "";
    }

    private void readBook(XMLStreamReader xml, Map<String, Link> links) throws IOException, XMLStreamException {
        for (String name = parts.nextElement(xml); !name.isEmpty(); name = parts.nextElement(xml)) {
            own |= name.equals("fileVersion") && attribute(xml, "appName").equals(APPLICATION);
            from1904 |= name.equals("workbookPr") && attribute(xml, "date1904").matches("1|true");
            Link link = name.equals("sheet") ? links.get(attribute(xml, "id")) : null;
            if (link != null && link.type.equals("worksheet")) {
                tabs.add(new Tab(
                        unescape(attribute(xml, "name")),
                        attribute(xml, "state").matches("(?i).*hidden")));
                sheetParts.add(link.part);
                checkCount(tabs.size());
            }
        }
    }

    private void readFormats(XMLStreamReader xml) throws IOException, XMLStreamException {
        Map<String, String> codes = new HashMap<>();
        boolean ofCells = false;
        for (String name = parts.nextElement(xml); !name.isEmpty(); name = parts.nextElement(xml)) {
            ofCells = name.equals("cellXfs") || (ofCells && !name.equals("cellStyleXfs"));
            String id = attribute(xml, "numFmtId");
            if (name.equals("numFmt")) {
                codes.putIfAbsent(id, attribute(xml, "formatCode"));
            } else if (ofCells && name.equals("xf")) {
                formats.add(NumberFormat.of(id.isEmpty() ? 0 : Integer.parseInt(id), codes.get(id)));
            }
            checkCount(codes.size() + formats.size());
        }
    }

    private void readStrings(XMLStreamReader xml) throws IOException, XMLStreamException {
        for (String name = parts.nextElement(xml); !name.isEmpty(); name = parts.nextElement(xml)) {
            if (name.equals("si")) {
                strings.add(richText(xml));
            }
        }
    }

    /** Joins the runs of the text that starts here, without its guide to the pronunciation. */
    static String richText(XMLStreamReader xml) throws XMLStreamException {
        String first = "";
        StringBuilder rest = null;
        int phonetic = 0;
        for (int depth = 1; depth > 0; ) {
            int event = xml.next();
            if (event == XMLStreamConstants.END_ELEMENT) {
                phonetic = phonetic == depth ? 0 : phonetic;
                depth--;
            } else if (event == XMLStreamConstants.START_ELEMENT
                    && phonetic == 0
                    && xml.getLocalName().equals("t")) {
                if (first.isEmpty()) {
                    first = xml.getElementText();
                } else {
                    rest = (rest == null ? new StringBuilder() : rest).append(xml.getElementText());
                }
            } else if (event == XMLStreamConstants.START_ELEMENT) {
                depth++;
                phonetic = xml.getLocalName().equals("rPh") ? depth : phonetic;
            }
        }
        return unescape(rest == null ? first : first + rest);
    }

    static String unescape(String text) {
        return !text.contains("_x")
                ? text
                : ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(String.valueOf((char) Integer.parseInt(code.group(1), 16))));
    }

    @Override
    public List<Tab> tabs() {
        return tabs;
    }

    @Override
    public boolean isOwn() {
        return own;
    }

    @Override
    public Sheet sheet(int tab) throws IOException {
        try {
            return new XlsxSheet(this, parts.open(sheetParts.get(tab)));
        } catch (XMLStreamException e) {
            throw damaged(e);
        }
    }

    @Override
    public void close() throws IOException {
        try (strings) {
            parts.close();
        }
    }
}
