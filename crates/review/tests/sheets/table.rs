//! An in-memory copy of a worksheet, with the edits that a reviewer makes.

#[derive(Clone, Default)]
pub struct SheetTable {
    /// The header row, then the data rows.
    pub rows: Vec<Vec<String>>,
}

impl SheetTable {
    pub fn get_column(&self, heading: &str) -> Vec<&str> {
        let index = self.find_column_index(heading);
        self.rows[1..].iter().map(|row| &*row[index]).collect()
    }

    /// Returns a copy in which `values` replace the first cells below `heading`.
    pub fn with_column(&self, heading: &str, values: &[&str]) -> Self {
        let (mut table, index) = (self.clone(), self.find_column_index(heading));
        for (row, value) in table.rows[1..].iter_mut().zip(values) {
            row[index] = value.to_string();
        }
        table
    }

    /// Returns a copy with one of `decisions` in each row, given as `decision` or `decision,type`.
    pub fn with_decisions(&self, decisions: &[&str]) -> Self {
        let mut table = self.clone();
        for (row, decision) in table.rows[1..].iter_mut().zip(decisions) {
            for (cell, value) in row[1..].iter_mut().zip(decision.split(',')) {
                *cell = value.to_owned();
            }
        }
        table
    }

    /// Appends a row.
    pub fn with_row(mut self, cells: &[&str]) -> Self {
        self.rows
            .push(cells.iter().map(ToString::to_string).collect());
        self
    }

    pub fn to_csv(&self) -> String {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(vec![]);
        for row in &self.rows {
            writer.write_record(row).unwrap();
        }
        String::from_utf8(writer.into_inner().unwrap()).unwrap()
    }

    fn find_column_index(&self, heading: &str) -> usize {
        self.rows[0]
            .iter()
            .position(|cell| cell == heading)
            .unwrap()
    }
}
