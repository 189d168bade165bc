//! The labels of each language, and a team's own.

use alpha_facts::Doubt::OtherLabel;
use alpha_facts::Field::*;
use alpha_facts::Labels;
use alpha_typeset::pdf;

use super::titled;

#[test]
fn each_language_has_its_labels_and_sentences() {
    for sketch in [
        "Auflegungsdatum der Anteilsklasse: 03.05.2010\nFondsdomizil: Irland\nVergleichsindex: MSCI World Index\nStand: 31.07.2024",
        "Der Fonds wurde am 3. Mai 2010 aufgelegt. Der Fonds ist in Irland zugelassen.\n\nZiel ist es, die Wertentwicklung des MSCI World Index nachzubilden. Daten per 31. Juli 2024.",
        "Date de création de la part : 03/05/2010\nPays de domiciliation : Irlande\nIndice de référence : MSCI World\nDonnées au 31/07/2024",
        "Le compartiment a été lancé le 3 mai 2010. Le fonds est agréé en Irlande.\n\nIl vise à répliquer l'indice MSCI World. À jour au 31 juillet 2024.",
        "Data di lancio della classe: 03/05/2010\nDomicilio: Irlanda\nIndice di riferimento: MSCI World\nDati al 31/07/2024",
        "Il comparto è stato lanciato il 3 maggio 2010. Il fondo è autorizzato in Irlanda.\n\nMira a replicare l'indice MSCI World. Dati al 31 luglio 2024.",
        "Fecha de lanzamiento: 03/05/2010\nDomicilio: Irlanda\nÍndice de referencia: MSCI World\nDatos a 31/07/2024",
        "El fondo se lanzó el 3 de mayo de 2010. El fondo está autorizado en Irlanda.\n\nTrata de replicar el índice MSCI World. Datos a 31 de julio de 2024.",
        "Introductiedatum: 03-05-2010\nDomicilie: Ierland\nReferentie-index: MSCI World\nGegevens per 31-07-2024",
        "Het fonds is op 3 mei 2010 opgericht. Het fonds is gevestigd in Ierland.\n\nHet fonds volgt de MSCI World Index. Cijfers per 31 juli 2024.",
        "Startdatum: 2010-05-03\nHemvist: Irland\nJämförelseindex: MSCI World\nUppgifter per 2024-07-31",
        "Fonden startade den 3 maj 2010. Fonden är auktoriserad i Irland.\n\nFonden följer MSCI World Index. Gäller per den 31 juli 2024.",
    ] {
        titled(sketch)
            .confirms(Launch, "2010-05-03")
            .confirms(Domicile, "Ireland")
            .confirms(Index, "MSCI World Index")
            .doubts(Launch, "2024-07-31", OtherLabel);
    }
}

#[test]
fn a_teams_labels_are_added_and_outrank_ours() {
    let mut labels = Labels::built_in();
    labels
        .add("[labels]\nlaunch = ['{data|dia} de arranque']\nother_date = ['issue date']")
        .unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, pdf("Dia de arranque: 3 May 2010\n\nIssue date: 4 May 2010")).unwrap();
    let document = crate::read::document(file.path(), &labels).unwrap().unwrap();
    let meanings = Vec::from_iter(document.facts_on(1).map(|fact| format!("{:?}", fact.meaning)));
    assert_eq!(meanings, ["Launch", "OtherDate"]);
}

#[test]
fn a_mistake_in_labels_is_named() {
    for (toml, expected) in [
        ("[labels]\nlunch = ['x']", "unknown variant `lunch`"),
        ("[labels]\nlaunch = ['{a|b']", "do not pair up"),
        ("[countries]\nXX = 'Nowhere'", "XX is not a country"),
        ("months = ['one']", "twelve"),
        (&format!("[labels]\nlaunch = ['{}']", "{a|b}".repeat(40)), "over 2000"),
    ] {
        let message = Labels::built_in().add(toml).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
