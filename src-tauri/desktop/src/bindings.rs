//! Everything that the page can call or listen to. `ui/src/bindings.ts` is generated from this list.

use tauri_specta::{Builder, ErrorHandlingMode, collect_commands, collect_events};

use crate::commands::{
    assistants, cards, connections, delivery, documents, drafts, filing, funds, live, preferences,
    review, roles, rows, runs, setup, short_list, sync, table_settings,
};
use crate::events::{Changed, Dragged, FieldsRead, FilesRead, ScreenRequested, SyncProgressed};
use crate::updates::{self, Downloaded, UpdateChecked};

pub(crate) fn builder() -> Builder<tauri::Wry> {
    Builder::new()
        .commands(collect_commands![
            sync::status,
            sync::places,
            sync::sync,
            sync::cancel_sync,
            review::first_edits,
            review::edits,
            review::newest_edits,
            review::tally_edits,
            review::decide,
            review::correct,
            review::undo_correction,
            review::confirm_same_row,
            review::history,
            review::remember_reviewer,
            review::open_source,
            delivery::export_script,
            delivery::set_publishing,
            delivery::plan_publishing,
            delivery::publish,
            delivery::save_copy,
            delivery::export_edits,
            delivery::export_history,
            delivery::import_edits,
            delivery::import_python_edits,
            delivery::set_python_edits_aside,
            funds::providers,
            funds::invitations,
            funds::set_review_finished,
            rows::editable_tables,
            rows::value_field,
            rows::new_row_form,
            rows::search_rows,
            rows::row_page,
            rows::add_row,
            rows::propose_value,
            documents::open_document,
            documents::document_contents,
            documents::page_text,
            documents::find_in_document,
            documents::check_picture,
            documents::fill_from_documents,
            filing::plan_filing,
            filing::cancel_filing,
            filing::file_as_planned,
            filing::add_documents,
            filing::remove_document,
            filing::restore_document,
            filing::removed_documents,
            runs::runs,
            runs::run_report,
            runs::candidate_page,
            runs::lineage_page,
            runs::candidate_detail,
            runs::execute_run,
            runs::stop_run,
            runs::name_run,
            runs::verify_run,
            runs::export_report,
            runs::export_fixture,
            runs::resolve_lost,
            runs::copy_run,
            connections::account,
            connections::keychain_problem,
            connections::test_brain,
            connections::model_setup,
            connections::set_up_model,
            connections::test_model,
            live::cells,
            live::datasets,
            live::dataset_choices,
            short_list::short_list,
            short_list::pnl_chart,
            short_list::platform_check,
            roles::generator_brief,
            roles::generate,
            roles::repair_brief,
            roles::repair,
            drafts::pick_fixture,
            drafts::pick_list,
            drafts::check_draft,
            drafts::create_run,
            drafts::add_candidates,
            cards::cards,
            cards::search_cards,
            cards::approve_card,
            cards::retire_card,
            cards::take_inventory,
            cards::extract_cards,
            cards::import_cards,
            cards::write_card,
            cards::add_starter_cards,
            setup::setup_step,
            setup::set_setup_step,
            setup::setup,
            setup::choose_origin,
            setup::offer_settings,
            setup::export_settings,
            setup::choose_key,
            setup::log_in,
            setup::test_origin,
            setup::doctor,
            setup::save_report,
            table_settings::table_list,
            table_settings::table_form,
            table_settings::check_table,
            table_settings::save_table,
            table_settings::turn_table_off,
            table_settings::reset_table,
            table_settings::open_tables_file,
            assistants::assistants,
            assistants::choose_client_file,
            assistants::connect,
            assistants::disconnect,
            updates::update_status,
            updates::check_for_update,
            updates::install_update,
            preferences::switches,
            preferences::set_at_login,
            preferences::set_on_path,
            preferences::proxy,
            preferences::set_proxy,
            preferences::set_auto_approval,
            preferences::choose_documents_folder,
            preferences::reset_invalid_setting,
            preferences::open_settings_file,
            preferences::take_destination,
            preferences::theme,
            preferences::set_theme,
        ])
        .events(collect_events![
            Changed,
            Downloaded,
            Dragged,
            FieldsRead,
            FilesRead,
            ScreenRequested,
            SyncProgressed,
            UpdateChecked
        ])
        .error_handling(ErrorHandlingMode::Throw)
        // These are sizes and row IDs. A cell's own large integers travel as strings.
        .dangerously_cast_bigints_to_number()
        .disable_serde_phases()
}

#[cfg(test)]
mod tests {
    /// `UPDATE_EXPECT=1 cargo test -p alpha-desk` writes them again.
    #[test]
    fn the_committed_bindings_are_current() {
        let folder = tempfile::tempdir().unwrap();
        let fresh = folder.path().join("bindings.ts");
        super::builder().export(specta_typescript::Typescript::default(), &fresh).unwrap();
        expect_test::expect_file![concat!(env!("CARGO_MANIFEST_DIR"), "/ui/src/bindings.ts")]
            .assert_eq(&std::fs::read_to_string(fresh).unwrap());
    }
}
