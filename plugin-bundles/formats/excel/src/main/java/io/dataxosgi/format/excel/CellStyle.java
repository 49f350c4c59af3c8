package io.dataxosgi.format.excel;

/** The styles of a workbook that is written, in the order of its list. */
enum CellStyle {
    NUMBER(0, "General"),
    DATE(1, "yyyy-mm-dd"),
    TIME(2, "hh:mm:ss"),
    DATE_TIME(3, "yyyy-mm-dd hh:mm:ss"),
    /** A text in this style stays one when it is edited. */
    TEXT(4, "@"),
    INSTANT(5, "@"),
    BYTES(6, "@"),
    /** Without it, Excel shows twelve digits or more with an exponent. */
    WHOLE(7, "0");

    private static final int FIRST_FREE_FORMAT = 164;

    final int index;
    private final String code;

    CellStyle(int index, String code) {
        this.index = index;
        this.code = code;
    }

    /** The content of a workbook's {@code styleSheet}. */
    static String all() {
        StringBuilder formats = new StringBuilder();
        StringBuilder styles = new StringBuilder();
        for (CellStyle style : values()) {
            int id = switch (style.code) {
                case "General" -> 0;
                case "0" -> 1;
                case "@" -> 49;
                default -> FIRST_FREE_FORMAT + style.index;
            };
            formats.append(
                    id < FIRST_FREE_FORMAT ? "" : "<numFmt numFmtId='" + id + "' formatCode='" + style.code + "'/>");
            styles.append(
                    "<xf numFmtId='" + id + "' fontId='0' fillId='0' borderId='0' xfId='0' applyNumberFormat='1'/>");
        }
        return """
                <numFmts>%s</numFmts><fonts><font><sz val='11'/><name val='Calibri'/></font></fonts>
                <fills><fill><patternFill patternType='none'/></fill><fill><patternFill patternType='gray125'/></fill></fills>
                <borders><border/></borders><cellStyleXfs><xf numFmtId='0' fontId='0' fillId='0' borderId='0'/></cellStyleXfs>
                <cellXfs>%s</cellXfs><cellStyles><cellStyle name='Normal' xfId='0' builtinId='0'/></cellStyles>""".formatted(formats, styles);
    }
}
