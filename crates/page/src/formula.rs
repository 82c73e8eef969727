//! The formula card's data.

use lastmove_core::{Error, Formula, FormulaFormat, Limits, Rules};
use serde_json::{Value, json};

use crate::text::localised;

/// The verdict on the claim or, if that is empty, the rule that is found.
pub fn view(rules: &Rules, claim: &str, limits: &Limits) -> Result<Value, Error> {
    let formula = if claim.is_empty() { Formula::find(rules, limits) } else { Formula::judge(rules, claim, limits) }?;
    Ok(localised(|style| {
        let rendered = |format| formula.render(format, style);
        json!({
            "text": rendered(FormulaFormat::Text),
            "python": rendered(FormulaFormat::Python),
            "cpp": rendered(FormulaFormat::Cpp),
            "svg": formula.rule().is_none().then(|| rendered(FormulaFormat::Svg)),
            "stop": formula.stop().map(|stop| stop.message().text(style.language)),
        })
    }))
}
