package io.dataxosgi.format.excel;

import io.dataxosgi.kit.format.columnar.TypedValue;
import io.dataxosgi.spi.JobException;
import io.dataxosgi.spi.file.InputFile;
import io.dataxosgi.spi.row.Kind;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.poi.EncryptedDocumentException;
import org.apache.poi.hssf.OldExcelFormatException;
import org.apache.poi.hssf.record.BOFRecord;
import org.apache.poi.hssf.record.BlankRecord;
import org.apache.poi.hssf.record.BoolErrRecord;
import org.apache.poi.hssf.record.BoundSheetRecord;
import org.apache.poi.hssf.record.CellValueRecordInterface;
import org.apache.poi.hssf.record.DateWindow1904Record;
import org.apache.poi.hssf.record.EOFRecord;
import org.apache.poi.hssf.record.ExtendedFormatRecord;
import org.apache.poi.hssf.record.FormatRecord;
import org.apache.poi.hssf.record.FormulaRecord;
import org.apache.poi.hssf.record.LabelRecord;
import org.apache.poi.hssf.record.LabelSSTRecord;
import org.apache.poi.hssf.record.NumberRecord;
import org.apache.poi.hssf.record.Record;
import org.apache.poi.hssf.record.RecordFactoryInputStream;
import org.apache.poi.hssf.record.SSTRecord;
import org.apache.poi.hssf.record.SharedValueRecordBase;
import org.apache.poi.hssf.record.StringRecord;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.ss.formula.eval.ErrorEval;
import org.jspecify.annotations.Nullable;

/** A workbook of Excel 97 to 2003. Its file and its texts are held in memory, which its 65,536 rows allow. */
final class XlsWorkbook implements Workbook {
    private final POIFSFileSystem storage;
    private final List<BoundSheetRecord> sheets = new ArrayList<>();
    private final List<NumberFormat> formats = new ArrayList<>();
    private SSTRecord strings = new SSTRecord();
    private boolean from1904;

    XlsWorkbook(InputFile file) throws IOException {
        long most = Runtime.getRuntime().maxMemory() / 8;
        if (file.size() > most) {
            throw new JobException(file.label() + " has more than " + most
                    + " bytes, an eighth of the heap; save it as .xlsx, or raise -Xmx");
        }
        try (InputStream in = file.open(0)) {
            storage = new POIFSFileSystem(in);
        }
        try {
            readGlobals(records(0));
        } catch (EncryptedDocumentException e) {
            throw new JobException(file.label() + " has a password; save it without one", e);
        } catch (OldExcelFormatException e) {
            throw new JobException(file.label() + " is of Excel 95 or earlier; save it as .xlsx", e);
        }
    }

    /** The records from the start on. A workbook that is only protected from changes is encrypted from there. */
    private RecordFactoryInputStream records(int skippedSheets) throws IOException {
        RecordFactoryInputStream records = new RecordFactoryInputStream(
                storage.createDocumentInputStream(HSSFWorkbook.getWorkbookDirEntryName(storage.getRoot())), false);
        for (int depth = 0, passed = 0; passed < skippedSheets; ) {
            Record next = next(records);
            depth += next instanceof BOFRecord ? 1 : next instanceof EOFRecord ? -1 : 0;
            passed += depth == 0 && next instanceof EOFRecord ? 1 : 0;
        }
        return records;
    }

    private static Record next(RecordFactoryInputStream records) throws IOException {
        Record next = records.nextRecord();
        if (next == null) {
            throw new EOFException("it ends within a sheet");
        }
        return next;
    }

    private void readGlobals(RecordFactoryInputStream records) throws IOException {
        Map<Integer, String> codes = new HashMap<>();
        for (Record next = next(records); !(next instanceof EOFRecord); next = next(records)) {
            if (next instanceof BoundSheetRecord sheet) {
                sheets.add(sheet);
            } else if (next instanceof FormatRecord format) {
                codes.put(format.getIndexCode(), format.getFormatString());
            } else if (next instanceof ExtendedFormatRecord style) {
                formats.add(NumberFormat.of(style.getFormatIndex(), codes.get((int) style.getFormatIndex())));
            } else if (next instanceof SSTRecord table) {
                strings = table;
            } else if (next instanceof DateWindow1904Record window) {
                from1904 = window.getWindowing() == 1;
            }
        }
    }

    @Override
    public List<Tab> tabs() {
        return sheets.stream()
                .map(sheet -> new Tab(sheet.getSheetname(), sheet.isHidden() || sheet.isVeryHidden()))
                .toList();
    }

    @Override
    public Sheet sheet(int tab) throws IOException {
        int start = sheets.get(tab).getPositionOfBof();
        return new Rows(records(1
                + (int) sheets.stream()
                        .filter(sheet -> sheet.getPositionOfBof() < start)
                        .count()));
    }

    @Override
    public void close() throws IOException {
        storage.close();
    }

    private final class Rows extends Sheet {
        private static final double MOST_XLS_ROWS = 1 << 16;

        private final RecordFactoryInputStream records;
        private @Nullable CellValueRecordInterface ahead;

        /** A chart within the sheet has a start and an end of its own. */
        private int depth = 1;

        Rows(RecordFactoryInputStream records) throws IOException {
            this.records = records;
            boolean isChart =
                    XlsWorkbook.next(records) instanceof BOFRecord start && start.getType() != BOFRecord.TYPE_WORKSHEET;
            ahead = isChart ? null : nextCell();
        }

        private @Nullable CellValueRecordInterface nextCell() throws IOException {
            while (depth > 0) {
                Record next = XlsWorkbook.next(records);
                depth += next instanceof BOFRecord ? 1 : next instanceof EOFRecord ? -1 : 0;
                if (depth == 1 && next instanceof CellValueRecordInterface cell && !(cell instanceof BlankRecord)) {
                    return cell;
                }
            }
            return null;
        }

        @Override
        boolean next() throws IOException {
            if (ahead == null) {
                return false;
            }
            if (ahead.getRow() < number()) {
                throw new IOException("its rows are not in order; open it in a spreadsheet, and save it");
            }
            startRow(ahead.getRow() + 1L);
            for (; ahead != null && ahead.getRow() + 1L == number(); ahead = nextCell()) {
                fill(ahead, put(ahead.getColumn()));
            }
            return true;
        }

        private void fill(CellValueRecordInterface stored, TypedValue cell) throws IOException {
            NumberFormat format =
                    stored.getXFIndex() < formats.size() ? formats.get(stored.getXFIndex()) : NumberFormat.GENERAL;
            if (stored instanceof NumberRecord number) {
                format.fill(number.getValue(), from1904, cell);
            } else if (stored instanceof LabelSSTRecord label) {
                cell.setText(strings.getString(label.getSSTIndex()).getString());
            } else if (stored instanceof LabelRecord label) {
                cell.setText(label.getValue());
            } else if (stored instanceof BoolErrRecord truth && truth.isBoolean()) {
                cell.setNumber(Kind.BOOLEAN, truth.getBooleanValue() ? 1 : 0);
            } else if (stored instanceof BoolErrRecord error) {
                setError(ErrorEval.getText(error.getErrorValue()), cell);
            } else if (stored instanceof FormulaRecord formula) {
                switch (formula.getCachedResultTypeEnum()) {
                    case NUMERIC -> format.fill(formula.getValue(), from1904, cell);
                    case BOOLEAN -> cell.setNumber(Kind.BOOLEAN, formula.getCachedBooleanValue() ? 1 : 0);
                    case ERROR -> setError(ErrorEval.getText(formula.getCachedErrorValue()), cell);
                    default -> cell.setText(formula.hasCachedResultString() ? nextString() : "");
                }
            }
        }

        /** The text of a formula follows it, after any record of its range. */
        private String nextString() throws IOException {
            Record next = XlsWorkbook.next(records);
            while (next instanceof SharedValueRecordBase) {
                next = XlsWorkbook.next(records);
            }
            if (next instanceof StringRecord text) {
                return text.getString();
            }
            throw new IOException("a formula in row " + number() + " lacks its text");
        }

        @Override
        double progress() {
            return number() / MOST_XLS_ROWS;
        }
    }
}
