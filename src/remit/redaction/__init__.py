"""Takes personal data and secrets out of runs: `secrets.mask_secrets` for reports, `redactor.Redactor` for the rest."""
