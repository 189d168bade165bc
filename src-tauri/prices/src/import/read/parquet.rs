//! The rows of a Parquet file. It is read by its columns, since the library's reader of rows cannot
//! take the nanoseconds in which pandas keeps a date.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use alpha_base::files::IoContext;
use jiff::civil::date;
use jiff::tz::TimeZone;
use jiff::{SignedDuration, Timestamp};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::table::Writer;
use super::{Origin, Sheet};
use crate::Result;

const BLOCK_CELLS: usize = 1 << 20;
/// About what a cell takes as text, for showing progress.
const CELL_BYTES: f64 = 9.0;

struct Reader {
    file: SerializedFileReader<File>,
    /// The places of the columns that are not lists.
    flat: Vec<usize>,
    /// The zone in which pandas showed the times.
    zone: Option<TimeZone>,
    next_group: usize,
    columns: Vec<ColumnReader>,
    rows_left: usize,
}

/// A run of one column's cells, each as text with a comma after it.
#[derive(Default)]
struct Cells {
    text: Writer,
    ends: Vec<usize>,
}

pub(super) fn sheet(path: &Path, origin: Origin) -> Result<Sheet> {
    let file = File::open(path).doing("read", path)?;
    let length = file.metadata().doing("read", path)?.len();
    let mut reader = guarded(&origin, || Reader::new(file))?;
    let cells = reader.file.metadata().file_metadata().num_rows() as f64 * reader.flat.len() as f64;
    let origin =
        Origin { is_typed: true, weight: length as f64 / (cells * CELL_BYTES).max(1.0), ..origin };
    let (mut header, named) = (Some(reader.header()), origin.clone());
    let next = move || {
        let mut text = header.take().unwrap_or_default();
        let block = guarded(&named, || reader.write_rows(&mut text)).map(|()| text.0);
        block.map(|text| Some(text).filter(|text| !text.is_empty())).transpose()
    };
    Sheet::new(Box::new(std::iter::from_fn(next)), origin)
}

/// The library panics at some kinds of damage.
fn guarded<T>(origin: &Origin, read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T> {
    let read = catch_unwind(AssertUnwindSafe(read));
    read.unwrap_or_else(|_| Err(ParquetError::General("it is damaged".into()))).map_err(|error| {
        origin.bad(format!("it cannot be read as Parquet ({error})"), "Export it again")
    })
}

impl Reader {
    fn new(file: File) -> Result<Self, ParquetError> {
        let file = SerializedFileReader::new(file)?;
        let about = file.metadata().file_metadata();
        let schema = about.schema_descr();
        let flat = (0..schema.num_columns())
            .filter(|&at| schema.column(at).max_rep_level() == 0)
            .collect();
        let pandas =
            about.key_value_metadata().into_iter().flatten().find(|pair| pair.key == "pandas");
        let zone = pandas.and_then(|pair| {
            let about: serde_json::Value = serde_json::from_str(pair.value.as_ref()?).ok()?;
            let mut columns = about["columns"].as_array()?.iter();
            TimeZone::get(columns.find_map(|column| column["metadata"]["timezone"].as_str())?).ok()
        });
        Ok(Self { file, flat, zone, next_group: 0, columns: Vec::new(), rows_left: 0 })
    }

    fn header(&self) -> Writer {
        let (mut text, schema) =
            (Writer::default(), self.file.metadata().file_metadata().schema_descr());
        self.flat.iter().for_each(|&at| text.text(schema.column(at).name()));
        text.end_row();
        text
    }

    /// Writes nothing once every row has been written.
    fn write_rows(&mut self, text: &mut Writer) -> Result<(), ParquetError> {
        while self.rows_left == 0 {
            if self.next_group == self.file.num_row_groups() || self.flat.is_empty() {
                return Ok(());
            }
            let group = self.file.get_row_group(self.next_group)?;
            let columns = self.flat.iter().map(|&at| group.get_column_reader(at));
            self.columns = columns.collect::<Result<_, _>>()?;
            self.rows_left = usize::try_from(group.metadata().num_rows())?;
            self.next_group += 1;
        }
        let rows = self.rows_left.min(BLOCK_CELLS.div_ceil(self.flat.len()));
        self.rows_left -= rows;
        let schema = self.file.metadata().file_metadata().schema_descr();
        let read =
            |(reader, &at)| Cells::read(reader, &schema.column(at), rows, self.zone.as_ref());
        let columns = self.columns.iter_mut().zip(&self.flat).map(read);
        let columns = columns.collect::<Result<Vec<_>, _>>()?;
        for row in 0..rows {
            for Cells { text: cells, ends } in &columns {
                text.0.extend_from_slice(&cells.0[ends[row]..ends[row + 1]]);
            }
            text.end_row();
        }
        Ok(())
    }
}

impl Cells {
    fn read(
        reader: &mut ColumnReader,
        column: &ColumnDescriptor,
        rows: usize,
        zone: Option<&TimeZone>,
    ) -> Result<Self, ParquetError> {
        let is_decimal = column.converted_type() == ConvertedType::DECIMAL;
        let scale = if is_decimal { 10f64.powi(column.type_scale()) } else { 1.0 };
        let (nanoseconds, is_utc) = match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Timestamp { unit, is_adjusted_to_u_t_c: is_utc }), _) => {
                match unit {
                    TimeUnit::MILLIS => (Some(1_000_000), *is_utc),
                    TimeUnit::MICROS => (Some(1_000), *is_utc),
                    TimeUnit::NANOS => (Some(1), *is_utc),
                }
            }
            (_, ConvertedType::TIMESTAMP_MILLIS) => (Some(1_000_000), true),
            (_, ConvertedType::TIMESTAMP_MICROS) => (Some(1_000), true),
            _ => (None, false),
        };
        let time = |text: &mut Writer, nanoseconds: i128| match (
            Timestamp::from_nanosecond(nanoseconds),
            zone.filter(|_| is_utc),
        ) {
            (Ok(time), None) if is_utc => text.plain(time),
            (Ok(time), zone) => text.plain(zone.unwrap_or(&TimeZone::UTC).to_datetime(time).date()),
            (Err(_), _) => text.plain(""),
        };
        let whole = |text: &mut Writer, number: i64| match nanoseconds {
            Some(unit) => time(text, i128::from(number) * unit),
            None if column.converted_type() == ConvertedType::DATE => {
                text.plain(
                    date(1970, 1, 1).saturating_add(SignedDuration::from_hours(number * 24)),
                );
            }
            None if is_decimal => text.plain(number as f64 / scale),
            None => text.plain(number),
        };
        let bytes = |text: &mut Writer, bytes: &[u8]| match bytes {
            [first, rest @ ..] if is_decimal => {
                let add = |sum: f64, &byte: &u8| sum * 256.0 + f64::from(byte);
                text.plain(rest.iter().fold(f64::from(first.cast_signed()), add) / scale);
            }
            _ => text.text(&String::from_utf8_lossy(bytes)),
        };
        let run = (rows, column.max_def_level());
        match reader {
            ColumnReader::BoolColumnReader(it) => {
                Self::of(it, run, |text, &v| text.plain(u8::from(v)))
            }
            ColumnReader::Int32ColumnReader(it) => {
                Self::of(it, run, |text, &v| whole(text, v.into()))
            }
            ColumnReader::Int64ColumnReader(it) => Self::of(it, run, |text, &v| whole(text, v)),
            ColumnReader::Int96ColumnReader(it) => {
                Self::of(it, run, |text, v| time(text, i128::from(v.to_millis()) * 1_000_000))
            }
            ColumnReader::FloatColumnReader(it) => Self::of(it, run, |text, v| text.plain(v)),
            ColumnReader::DoubleColumnReader(it) => Self::of(it, run, |text, v| text.plain(v)),
            ColumnReader::ByteArrayColumnReader(it) => {
                Self::of(it, run, |text, v| bytes(text, v.data()))
            }
            ColumnReader::FixedLenByteArrayColumnReader(it) => {
                Self::of(it, run, |text, v| bytes(text, v.data()))
            }
        }
    }

    /// A cell has a value if its level is `present`.
    fn of<T: DataType>(
        reader: &mut ColumnReaderImpl<T>,
        (rows, present): (usize, i16),
        write: impl Fn(&mut Writer, &T::T),
    ) -> Result<Self, ParquetError> {
        let (mut levels, mut values) = (Vec::new(), Vec::new());
        if reader.read_records(rows, Some(&mut levels), None, &mut values)?.0 != rows {
            return Err(ParquetError::EOF("a column ends early".into()));
        }
        levels.resize(rows, present);
        let (mut cells, mut values) = (Self { ends: vec![0], ..Self::default() }, values.iter());
        for level in levels {
            match (level == present).then(|| values.next()).flatten() {
                Some(value) => write(&mut cells.text, value),
                None => cells.text.plain(""),
            }
            cells.ends.push(cells.text.0.len());
        }
        Ok(cells)
    }
}
