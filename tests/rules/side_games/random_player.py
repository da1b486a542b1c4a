"""Somebody who sees only the view, and does anything it offers."""


def random_action(view, random):
    main = [offer for offer in view["actions"] if not offer["aside"]]
    # Declaring a result would end most games before they began.
    asides = [offer for offer in view["actions"] if offer["aside"] and offer["action"]["do"] != "declare"]
    offer = random.choice(asides if asides and random.random() < 0.25 else main)
    return offer["action"] | {field["name"]: _random_value(field, random) for field in offer["fields"]}


def _random_value(field, random):
    match field["kind"]:
        case "number":
            return random.randint(max(field["least"], -4), min(field["most"], 10))
        case "flag":
            return random.random() < 0.5
        case "choice":
            return random.choice(field["choices"])["value"]
        case "several":
            count = random.randint(field["least"], field["most"])
            return [pick["value"] for pick in random.sample(field["choices"], count)]
        case "dice":
            return [random.choice(die) for die in field["dice"]]
