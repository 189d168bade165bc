//! A fund's documents, by its ID.

use std::path::PathBuf;

use alpha_documents::{Download, Folder, Owner, StoredFile};
use alpha_replica::Cancel;
use serde::{Deserialize, Serialize};

use crate::schema::{Record, Subject};
use crate::{Funds, FundsError, Result};

#[derive(Debug, Clone, Deserialize)]
pub struct SaveMaterial {
    pub fund_id: i64,
    pub url: String,
    pub filename: Option<String>,
}

#[derive(Debug, Serialize)]
pub struct Materials {
    pub id: i64,
    pub fund: String,
    pub directory: PathBuf,
    pub files: Vec<StoredFile>,
}

#[derive(Debug, Serialize)]
pub struct SavedMaterial {
    pub id: i64,
    pub fund: String,
    #[serde(flatten)]
    pub download: Download,
}

impl Funds {
    pub fn list_materials(&self, id: i64) -> Result<Materials> {
        let (fund, folder) = self.label_and_folder(id)?;
        Ok(Materials { id, fund, files: folder.files()?, directory: folder.path().into() })
    }

    pub fn save_material(&self, request: &SaveMaterial, cancel: &Cancel) -> Result<SavedMaterial> {
        let SaveMaterial { fund_id: id, url, filename } = request;
        let (fund, folder) = self.label_and_folder(*id)?;
        let settings = &self.settings.documents;
        let download =
            alpha_documents::download(&folder, url, filename.as_deref(), settings, cancel)?;
        self.library.announce_arrival()?;
        Ok(SavedMaterial { id: *id, fund, download })
    }

    pub fn material(&self, id: i64, file: &str) -> Result<PathBuf> {
        Ok(self.label_and_folder(id)?.1.file(file)?)
    }

    pub(crate) fn folder_of(&self, fund: &Record) -> Folder {
        let text = |column| fund.get(column).to_string();
        let owner = Owner {
            data_set: &text("DataSet"),
            provider: &text("FundProvider"),
            fund: &fund.ticker(),
        };
        Folder::of(owner, &self.settings.documents)
    }

    pub(crate) fn label_and_folder(&self, id: i64) -> Result<(String, Folder)> {
        let snapshot = self.replica.read()?;
        let record = Record::fetch(&snapshot, &*Subject::Fund.table(&snapshot)?, id)?;
        let record = record.ok_or(FundsError::UnknownFund(id))?;
        Ok((record.ticker(), self.folder_of(&record)))
    }
}
