version: "3.1"

nlu:
  - intent: greet
    examples: |
      - hi
      - hello
      - hey
      - hi there
      - hello there
      - good morning
      - good afternoon
      - good evening
      - hey, anyone there?
      - hiya
      - hello concierge
      - hi, how are you?
      - greetings
      - hello again
      - hey there

  - intent: goodbye
    examples: |
      - bye
      - goodbye
      - bye bye
      - see you
      - see you later
      - good night
      - that's all, bye
      - bye for now
      - talk to you later
      - have a nice day
      - I'm off
      - take care
      - nothing else, goodbye
      - got to go
      - catch you later

  - intent: thanks
    examples: |
      - thanks
      - thank you
      - thanks a lot
      - thank you so much
      - many thanks
      - cheers
      - great, thanks
      - perfect, thank you
      - much appreciated
      - thanks for your help
      - that's very kind
      - lovely, thanks
      - thx
      - I appreciate it
      - wonderful, thank you

  - intent: bot_challenge
    examples: |
      - are you a bot?
      - are you a human?
      - am I talking to a bot?
      - am I talking to a real person?
      - is this a robot?
      - are you real?
      - is this automated?
      - are you an AI?
      - who am I chatting with?
      - is there a human there?
      - you're a machine, aren't you?
      - bot or human?
      - what are you?
      - is this a chatbot?
      - are you a real concierge?

  - intent: stop
    examples: |
      - stop
      - cancel
      - cancel that
      - never mind
      - forget it
      - I changed my mind
      - stop the booking
      - I don't want it any more
      - actually, no
      - let's not
      - leave it
      - please stop
      - don't book it
      - no, forget about it
      - I don't want to continue

  - intent: order_food
    examples: |
      - I'd like to order [two](quantity) [club sandwiches](dish)
      - I'd like to order [3](quantity) [blueberry waffles](dish)
      - I would like to order the [onion soup](dish)
      - I'd like to order some [iced tea](dish) please
      - can you send up a [caesar salad](dish)?
      - [one](quantity) [margherita pizza](dish) to my room please
      - could I get [three](quantity) [cheeseburgers](dish)?
      - please bring [2](quantity) [cappuccinos](dish) to the room
      - room service, I'll have the [tomato soup](dish)
      - I'm hungry, send me some [spaghetti carbonara](dish)
      - we'd like [4](quantity) portions of [french fries](dish)
      - can I order the [grilled salmon](dish)?
      - send up [five](quantity) [croissants](dish) please
      - I want [pancakes](dish) brought to my room
      - order me [1](quantity) [chicken curry](dish)
      - could the kitchen make us [two](quantity) [omelettes](dish)?
      - we'll have [six](quantity) [spring rolls](dish) from room service
      - could you send [three](quantity) [green teas](dish) up to our room?

  - intent: book_taxi
    examples: |
      - I need a taxi to the [airport](destination) at [6 am](pickup_time)
      - book me a cab to the [train station](destination)
      - can you call a taxi for [7:30](pickup_time) to the [opera house](destination)?
      - taxi to [Central Park](destination) please
      - get me a car to the [convention centre](destination) at [noon](pickup_time)
      - I'd like a cab at [9 pm](pickup_time) going to the [old town](destination)
      - please arrange a taxi to [25 King Street](destination) for [8:15](pickup_time)
      - we need a ride to the [harbour](destination) [in ten minutes](pickup_time)
      - could a taxi take me to the [city hospital](destination)?
      - order a cab to the [stadium](destination), pickup at [5:45 pm](pickup_time)
      - pick me up at [half past ten](pickup_time) and take me to the [university](destination)
      - call me a taxi to [Union Square](destination) [right now](pickup_time)
      - can I get a cab to the [zoo](destination) at [11 am](pickup_time)?
      - I have to get to the [embassy](destination), send a taxi at [2 pm](pickup_time)
      - book a taxi to the [shopping mall](destination) for [3 o'clock](pickup_time)

  # The spa form's answers and its intent carry no annotations, on purpose.
  - intent: inform
    examples: |
      - a facial
      - a manicure please
      - the body scrub
      - a deep tissue massage, please
      - aromatherapy sounds good
      - Monday
      - on Saturday
      - tomorrow please
      - on Friday, if possible
      - Sunday would be best
      - the 12th of June
      - Maria Lopez
      - it's under Tom Becker
      - my name is Aiko Tanaka
      - put it under Okafor
      - the name is Daniel Weiss

  - intent: book_spa
    examples: |
      - I'd like to book the spa
      - can I make a spa appointment?
      - book me a spa treatment
      - I want to visit the spa
      - is there a free slot at the spa?
      - I'd like a massage
      - can you book me a facial at the spa?
      - reserve a treatment for me
      - I could do with some pampering
      - please arrange a spa visit for Saturday
      - do you have any spa appointments tomorrow?
      - I'd love a pedicure on Monday
      - sign me up for the wellness centre
      - could I get a spa booking?
      - I'd like to book something relaxing at the spa
