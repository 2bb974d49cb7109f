"""`rasa-leona pretrain`"""

from argparse import Namespace

from rasa_leona.cli.output import print_json
from rasa_leona.errors import LeonaError
from rasa_leona.training.pretrain import pretrain
from rasa_leona.training.recipe import read_recipe


def run(options: Namespace) -> int:
    recipe = read_recipe(options.recipe)
    if unknown := set(options.only or ()) - recipe.models.keys():
        raise LeonaError(f"The recipe has the models {', '.join(recipe.models)}, and not {', '.join(sorted(unknown))}.")
    for name in options.only or recipe.models:
        if (f1 := pretrain(recipe, name, options.data, options.out)) is None:
            continue
        if options.json:
            print_json({"model": str(options.out / name), "held_out_f1": f1})
        else:
            print(
                f"Wrote {options.out / name}.",
                *(f"  {corpus}: held-out F1 {100 * score:.1f}" for corpus, score in f1.items()),
                sep="\n",
            )
    return 0
