"""The claims of the problem sheet, in its order."""

from exactrecall.claims import Paper, Section, claims_in

from . import decorrelation, fourier, storage, symbols, winner_take_all

paper = Paper(
    "cns187",
    {
        "4.1 Associative memory": Section(claims_in(storage), definitions=storage.DEFINITIONS),
        "4.1 Decorrelated patterns": Section(claims_in(decorrelation)),
        "4.2 Winner-take-all networks": Section(
            claims_in(winner_take_all),
            variables=winner_take_all.VARIABLES,
            definitions=winner_take_all.DEFINITIONS,
        ),
        "4.3 Translation invariance": Section(
            claims_in(fourier), variables=fourier.VARIABLES, definitions=fourier.DEFINITIONS
        ),
    },
    title="CNS 187, Neural Computation, Problem Sheet 4 (2000)",
    preface="We hold an OCR text of the sheet and no scan, so an erratum means false as "
    "transcribed. The sheet mostly asks questions. Our answers are supplementary claims, and only "
    "what the sheet states or takes for granted can be its error. Its file pat.mat is lost, and a "
    "model-made digit font replaces it, so results about digits apply only to that font. Problem "
    "4.1 prints no differential equation, and that of 4.2 is used.",
    variables=symbols.VARIABLES,
    definitions=symbols.DEFINITIONS,
    inline_math=True,
    labels=[
        f"4.{section}.{problem}"
        for section, problem_count in ((1, 8), (2, 7), (3, 2))
        for problem in range(1, problem_count + 1)
    ],
)
