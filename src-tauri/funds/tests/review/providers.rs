//! The list of providers.

use crate::scene::Scene;

#[test]
fn providers_are_in_the_same_order_as_every_other_list_of_names() {
    let scene = Scene::new();
    scene.at_origin(
        "INSERT INTO PromptProviderFunds (Name)
         VALUES ('Zeta'), ('Échiquier'), ('abrdn'), ('21Shares'), ('3iQ')",
    );
    scene.sync();
    let names = Vec::from_iter(scene.funds().providers().unwrap().into_iter().map(|one| one.name));
    assert_eq!(names, ["3iQ", "21Shares", "abrdn", "Acme", "Échiquier", "Zeta"]);
}
