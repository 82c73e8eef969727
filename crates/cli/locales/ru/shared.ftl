## Help

help-about = Решает комбинаторные игры двух игроков: запишите правила и узнайте, кто выигрывает и почему
help-after = `lastmove ФАЙЛ` — то же, что `lastmove solve ФАЙЛ`. Попробуйте `lastmove prohibitions`; другие примеры покажет `lastmove examples`.
help-lang = Язык вывода [по умолчанию: язык системы]
help-solve = Определить победителя в каждой начальной позиции и ответить на вопросы
help-examples = Перечислить встроенные игры или напечатать правила одной из них
help-example-name = Игра, правила которой нужно напечатать
help-file = Файл с правилами, `-` для стандартного ввода или имя встроенного примера
help-heading-rules = Правила
help-heading-limits = Ограничения
help-set = Заменить значение константы
help-statement = Заменить строки `{ $keyword }`; можно повторять
help-max-time = Остановиться через столько секунд; 0 — без ограничения [по умолчанию: { $seconds }]
help-max-memory = Занимать не больше такого объёма памяти, например 500M или 4G [по умолчанию: половина всей памяти]
help-threads = Использовать не больше стольких потоков [по умолчанию: все ядра]
help-json = Напечатать один объект JSON
help-format = Формат вывода
help-summary = Не перечислять начальные позиции
help-losing = Перечислить позиции, в которых первый игрок проигрывает
help-all-moves = Перечислить все выигрышные первые ходы
help-starts = Читать из этого файла (`-` для стандартного ввода) по позиции в строке и печатать по победителю в строке
help-stats = Добавить число просмотренных позиций и длину самого длинного варианта

## The argument parser's own words

help-heading-usage = Запуск
help-heading-commands = Команды
help-heading-operands = Аргументы
help-heading-options = Ключи
help-usage = lastmove <КОМАНДА> [КЛЮЧИ]
help-usage-of = lastmove { $name }{ $operands } [КЛЮЧИ]
help-help = Показать эту справку
help-help-command = Показать справку по команде
help-version = Показать версию
help-completions = Напечатать сценарий автодополнения для командной оболочки
help-shell = Оболочка
help-choices = { $help } [варианты: { $choices }]
help-value-name = { $name ->
        [BAN] ЗАПРЕТ
        [CONDITION] УСЛОВИЕ
        [EXPRESSION] ВЫРАЖЕНИЕ
        [FILE] ФАЙЛ
        [FORMAT] ФОРМАТ
        [HEAPS] КУЧИ
        [LABEL] МЕТКА
        [LANG] ЯЗЫК
        [MOVES] ХОДЫ
        [NAME] ИМЯ
        [PATH] ПУТЬ
        [PLAYER] ИГРОК
        [PROOF] ДОКАЗАТЕЛЬСТВО
        [QUESTION] ВОПРОС
        [RANGE] ДИАПАЗОН
        [RESULT] ИСХОД
        [SECONDS] СЕКУНДЫ
        [SET] МНОЖЕСТВО
        [SHELL] ОБОЛОЧКА
        [SIZE] ОБЪЁМ
        [VALUE] ЗНАЧЕНИЕ
       *[other] { $name }
    }
cli-value-missing = ключу `{ $argument }` нужно значение
cli-value-unexpected = `{ $argument }` не принимает значение `{ $value }`
cli-bad-value = значение `{ $value }` не подходит для `{ $argument }`: { $advice }
cli-choose-from = выберите одно из { $choices }
cli-unknown-argument = непонятный аргумент `{ $argument }`
cli-unknown-command = нет ни команды, ни файла, ни примера `{ $name }`
cli-command-missing = укажите команду или файл с правилами
cli-argument-missing = нужно указать `{ $argument }`
cli-conflict = `{ $argument }` нельзя использовать вместе с `{ $other }`
cli-not-unicode = один из аргументов не является текстом в Юникоде
cli-bad-arguments = не удалось разобрать аргументы
cli-similar = может быть, `{ $similar }`?
cli-see-help = всё, что можно указать, перечисляет `--help`

## Errors

cli-error = ошибка
cli-warning = предупреждение
cli-no-rules = правила не заданы: укажите файл или ключи `--start` и `--moves`
cli-no-such-file = файла `{ $path }` нет; встроенные игры перечисляет `lastmove examples`
cli-cannot-read = не удалось прочитать `{ $path }`: { $reason }
cli-cannot-write = не удалось записать `{ $path }`: { $reason }
cli-saved-aside = не удалось заменить `{ $path }`: возможно, файл открыт в другой программе ({ $reason }). Новое содержимое сохранено в `{ $aside }`
cli-cannot-print = не удалось напечатать результат: { $reason }
cli-output-is-input = `--output` перезаписал бы { $path }, а этот файл нужен самой команде
cli-output-not-a-file = `--output` требует имя файла, а { $path } — папка
cli-input-too-large = размер `{ $path }` больше допустимых { $megabytes } МБ
cli-input-twice = нельзя читать из стандартного ввода и правила, и начальные позиции
cli-no-such-example = примера `{ $name }` нет; есть { $names }
cli-bad-set = запишите это как ИМЯ=ЗНАЧЕНИЕ, например N=41
cli-bad-seconds = укажите число секунд, например 90 или 0.5
cli-bad-size = укажите объём больше нуля, например 500M или 4G
cli-bad-threads = укажите целое число от 1 до { $most }
cli-stopped = остановлено: { $reason }; всё показанное установлено точно, остальное неизвестно
cli-raise-time = больше времени даст `--max-time СЕКУНДЫ`, а `--max-time 0` снимет ограничение
cli-raise-memory = больше памяти даст `--max-memory ОБЪЁМ`
cli-working = идёт расчёт
