"""The words by which class lists head their columns, and mark the rows that are not children."""

from potion_server.sheets.table import vocabulary

# Headings are matched with these words taken out, so "Student's first name" is "first name".
CHILD = vocabulary(
    "student, students, pupil, pupils, child, children, childs, learner, learners, kid, kids, player,"
    "players, scholar, ученик, ученика, ученики, учеников, ученица, ученицы, учащийся, учащегося, учащиеся,"
    "учащихся, обучающийся, обучающегося, обучающиеся, обучающихся, ребёнок, ребёнка, ребёнке, ученике,"
    "учащемся, обучающемся, дети, детей, воспитанник, воспитанника, игрок, учень, учня, Schüler, Schülers,"
    "Schülerin, Schülerinnen, Schueler, Kindes, Kinder, élève, élèves, enfant, enfants, alumno, alumna,"
    "alumnos, alumnas, alumnado, estudiante, estudiantes, aluno, aluna, alunos, alunno, alunna, studente,"
    "leerling, uczeń, ucznia, uczennica, dziecko, dziecka, žák, žáka, žákyně, dítě, dítěte, žiak, žiaka,"
    "tanuló, diák, učenik, učenika, učenica, elev, elevului, öğrenci, öğrencinin, étudiant, apprenant,"
    "обучающаяся, учащаяся, студент, дитина, дитини"
)
FILLERS = vocabulary(
    "s, of, the, and, legal, official, des, der, und, in, innen, de, du, l, et, del, y, a, do, da, dell, d,"
    "required, optional"
)

GIVEN = vocabulary(
    "first name, first names, first, given name, given names, given, forename, forenames, christian name,"
    "fname, name first, имя, имена, ім'я, Vorname, Vornamen, prénom, prénoms, nombre, nombres,"
    "primer nombre, voornaam, imię, primeiro nome, förnamn, fornavn, etunimi, imiona, křestní jméno,"
    "krstné meno, keresztnév, utónév, prenume, prenumele, adı, vardas, vārds, eesnimi, όνομα"
)
FAMILY = vocabulary(
    "last name, last names, last, surname, surnames, family name, lname, name last, second name,"
    "last initial, фамилия, фамилии, прізвище, Nachname, Familienname, Zuname, nom famille, apellido,"
    "apellidos, primer apellido, apellido paterno, er apellido, achternaam, nazwisko, cognome, sobrenome,"
    "apelido, efternamn, etternavn, efternavn, sukunimi, příjmení, priezvisko, vezetéknév, családnév,"
    "prezime, priimek, nume familie, soyadı, soyad, pavardė, uzvārds, perekonnanimi, επώνυμο"
)
SECOND_FAMILY = vocabulary("segundo apellido, apellido materno")
PATRONYMIC = vocabulary("отчество, по батькові, middle name, middle, patronymic")
WHOLE = vocabulary(
    "full name, full names, display name, sortable name, ФИО, ФИ, Ф.И.О., полное имя, ПІБ,"
    "vollständiger Name, nom complet, nombre completo, nome completo, Schülername,"
    "teljes név, celé jméno"
)
# The whole name when alone, and otherwise whichever half no other column holds.
PLAIN = vocabulary(
    "name, names, Namen, nom, noms, nome, naam, namn, navn, jméno, meno, név, neve, ime, nume, numele, ad"
)
# Headings that are also children's names.
ALSO_NAMES = frozenset({"Given", "Nev", "Neve", "Ime", "Ad", "Meno"})
NICKNAME = vocabulary(
    "known as, goes by, nickname, nick, called, Rufname, Spitzname, roepnaam, tilltalsnamn, apodo, becenév"
)
# Beside any heading of a name, these mark the one that the child answers to.
PREFERRED = vocabulary(
    "preferred, pref, chosen, usual, known, bevorzugter, usuel, usage, préféré, preferido, social,"
    "предпочитаемое, предпочтительное, предпочитаемая, preferowane"
)
JOINING = vocabulary("и, та, i, e, si, és")

OTHER_HEADINGS = vocabulary(
    "id, no, nr, age, born, number, score, scores, grade, grades, marks, points, class, group, year, room,"
    "email, email address, phone, address, username, login, password, date, date of birth, dob, birthday,"
    "gender, sex, notes, comment, role, status, sourcedId, student id, student number, upn, kind, count,"
    "colour, color, teacher, parent, parent name, guardian, subject, item, номер, п/п, балл, баллы, оценка,"
    "класс, группа, почта, телефон, адрес, логин, пароль, дата, дата рождения, возраст, примечание, вид,"
    "Klasse, Note, Punkte, Geburtsdatum, classe, date de naissance, clase, grupo, nota, correo"
)

# A heading is an id's if these are all its words, beside those for a child.
ID = vocabulary(
    "id, identifier, sourced, sourcedId, uid, guid, uuid, upn, uln, ssid, sis, user, userid, username, login,"
    "studentid, pupilid, admission, adm, adno, unique, local, state, ref, reference, person, perm, roll,"
    "идентификатор, ид, логин, снилс, личное, личного, дело, дела, Schülernummer, Kennung, identifiant, ine,"
    "matricule, nia, nie, dni, expediente, matrícula, identificador, pesel, leerlingnummer"
)
# These make an id only beside a word of the above, or one for a child: "Pupil no".
NUMBER = vocabulary("no, nr, number, num, code, key, address, номер, код, Nummer, numéro, código, numer")
# Columns of numbers that are not marks.
NOT_MARKS = vocabulary("age, year, class, grade, group, room, table, born, birth, dob, phone, days")
NOTES = vocabulary(
    "note, notes, comment, comments, remark, remarks, примечание, примечания, комментарий, Bemerkung,"
    "Bemerkungen, remarque, remarques, observations, observaciones, uwagi, poznámka"
)
YES = frozenset({"yes", "y", "true", "1", "x", "да", "ja", "oui", "sí", "si", "sim", "tak", "ano", "✓"})
NO = frozenset({"no", "n", "false", "0", "нет", "nein", "non", "não", "nie", "ne"})

ROLE = vocabulary(
    "role, roles, type, usertype, position, job, job title, function, designation, роль, тип, должность,"
    "Rolle, Typ, Funktion, Benutzertyp, rol, tipo, perfil, cargo, profil, fonction, ruolo, rola, funkcja"
)
OF_A_ROLE = vocabulary(
    "user, account, member, membership, person, primary, course, class, name, пользователя, участника,"
    "Benutzer, usuario, utilisateur, użytkownika"
)
PUPIL_ROLES = CHILD | vocabulary("participant, monitor, prefect, староста, участник, Teilnehmer")
IS_STAFF = vocabulary("staff, is staff, is teacher, is admin")
STAFF = vocabulary(
    "teacher, teachers, coteacher, instructor, aide, assistant, ta, staff, administrator, admin, principal,"
    "proctor, counselor, counsellor, observer, coach, headteacher, head, deputy, educator, faculty, employee,"
    "librarian, secretary, manager, owner, supervisor, substitute, volunteer, paraprofessional, senco, hlta,"
    "lsa, facilitator, mentor, therapist, nurse, director, editingteacher, учитель, учителя, учительница,"
    "педагог, преподаватель, воспитатель, руководитель, руководителя, рук, директор, директора,"
    "администратор, завуч, медсестра, методист, заведующий, заведующая, сотрудник, психолог, логопед, тьютор,"
    "куратор, секретарь, вчитель, керівник, Lehrer, Lehrerin, Lehrkraft, Klassenlehrer, Klassenlehrerin,"
    "Klassenleitung, Schulleitung, Schulleiter, Schulleiterin, Erzieher, Erzieherin, enseignant, enseignante,"
    "professeur, directeur, directrice, atsem, profesor, profesora, docente, maestro, maestra, directora,"
    "tutor, tutora, professor, professora, insegnante, leerkracht, nauczyciel, nauczycielka, wychowawca,"
    "wychowawczyni, dyrektor, učitel, učitelka, tanár, osztályfőnök"
)
ADULT = STAFF | vocabulary(
    "parent, parents, guardian, guardians, carer, relative, mother, father, contact, contacts, emergency,"
    "родитель, родителя, родители, родителей, родителях, мать, матери, мама, отец, отца, папа, опекун,"
    "представитель, представителя, батьки, Eltern, Mutter, Vater, Erziehungsberechtigte,"
    "Erziehungsberechtigter, responsable, mère, père, madre, padre, padres, mãe, responsável, genitore,"
    "ouder, rodzic, rodzica, matka, matki, ojciec, ojca, opiekun, opiekuna, otec, rodič, zástupce, anyja,"
    "szülő"
)
SIGNING = vocabulary(
    "signature, signed, approved, checked, prepared, compiled, подпись, подписи, составил, составила,"
    "проверил, проверила, утверждаю, ответственный, ответственная, исполнитель, підпис, Unterschrift, firma,"
    "firmado, fdo, assinatura, handtekening, podpis, aláírás"
)
# Without the words that are also people's names.
SIGNERS = (STAFF | SIGNING) - vocabulary("ta, head, mentor, nurse, aide, proctor, рук") | vocabulary("кл")
# What stands beside a word for a member of staff in her title: "Form teacher's signature".
OF_A_TITLE = FILLERS | vocabulary(
    "class, form, school, homeroom, teaching, by, name, классный, классного, кл, класса, школы, зам, старший,"
    "класний, la, le, el, classe, clase, klasy, třídní"
)
# Those of the above that nobody has in their name, or not as its first word.
ADULT_OPENINGS = vocabulary(
    "teacher, teachers, mr, mrs, ms, miss, dr, учитель, учительница, классный, кл, воспитатель, директор,"
    "Frau, Herr, Lehrer, Lehrerin, Lehrkraft, Klassenlehrer, Klassenlehrerin, Mme, enseignant, enseignante,"
    "Sra, profesor, profesora"
)

STATUS = vocabulary(
    "status, state, статус, состояние, стан, statut, état, estado, situación, situação, stato, stav, állapot,"
    "Schülerstatus"
)
OF_A_STATUS = vocabulary(
    "enrollment, enrolment, enroll, enrol, registration, admission, roll, on, current, user, account, record,"
    "school, обучения, зачисления, matrícula, inscription, scolarité, iscrizione, studia, la"
)
# These say that a child has gone wherever they stand. The rest say so only in a column of statuses.
PLAINLY_GONE = vocabulary(
    "withdrawn, withdrew, leaver, leavers, unenrolled, выбыл, выбыла, выбыли, выбывший, выбывшая, выбывшие,"
    "отчислен, отчислена, отчисленные, вибув, вибула, abgemeldet, ausgeschieden, ausgetreten, abgegangen,"
    "Abgänger, radié, radiée, skreślony, skreślona, uitgeschreven"
)
GONE = PLAINLY_GONE | vocabulary(
    "tobedeleted, deleted, inactive, dropped, left, archived, transferred, transferred out, transfer out,"
    "moved, exited, former, past, graduated, alumni, removed, disabled, deactivated, cancelled, canceled,"
    "off roll, not enrolled, not active, no longer, переведён, переведена, архив, неактивен, ушёл, ушла,"
    "inaktiv, verzogen, Abgang, ehemalig, entlassen, sorti, sortie, parti, partie, inactif, baja, anulada,"
    "anulado, trasladada, trasladado, traslado, retirado, retirada, inactivo, inactiva, transferido,"
    "transferida, inativo, cancelada, cancelado, ritirato, ritirata, trasferito, trasferita, wypisany,"
    "wypisana, nieaktywny, ukončeno, odešel, odešla"
)
LEAVERS = vocabulary(
    "leavers, left, withdrawn, former pupils, former students, off roll, выбыли, выбывшие, отчисленные,"
    "Abgänger, Abgänge, bajas, sortis"
)
ARRIVED = vocabulary("in, from, из, von")
# Headings of a column that holds a date or a yes for those who have gone, and of one that holds a no.
LEAVING = PLAINLY_GONE | vocabulary(
    "left, leaving, leave, end, exit, withdrawal, withdraw, archived, inactive, выбытия, отчисления, Abgang,"
    "Abgangsdatum, Austritt, Austrittsdatum, sortie, radiation, baja, saída, odejścia"
)
OF_LEAVING = FILLERS | vocabulary("date, on, school, has, is, дата, Datum, am, fecha, data")
ENROLLED = vocabulary(
    "active, is active, enabled, enabled user, enrolled, on roll, current, активен, обучается, aktiv, actif,"
    "activo, matriculado"
)

# What gradebooks write in the name column of a row that is not a child.
LABELS = vocabulary(
    "date, due date, due, points, points possible, possible points, maximum points, maximum score,"
    "maximum, minimum, out of, weight, category, average, averages, class average, class mean, mean, median,"
    "sum, count, test student, student test, manual posting, muted, students, pupils, children, учеников,"
    "учащихся, человек, boys, girls, absent, present, n/a, дата, баллы, балл, срок сдачи, максимальный балл,"
    "мальчики, девочки, мальчиков, девочек, Datum, Punkte, Jungen, Mädchen, garçons, filles, fecha, puntos,"
    "niños, niñas"
)
# A gradebook's row of top marks, or a boy called Max.
TOP_MARKS = vocabulary("max score, max points, max mark, max marks, max grade, Max Punkte")
LABEL_OPENINGS = vocabulary(
    "total, totals, subtotal, average, printed, generated, exported, created, updated, итого, итог, всего,"
    "средний, средняя, среднее, razem, celkem, Gesamt, Summe, Anzahl, Durchschnitt, moyenne, effectif,"
    "promedio"
)
TITLE_WORDS = vocabulary(
    "class, classes, classroom, roster, register, group, school, kindergarten, reception, grade, класс,"
    "класса, список, группа, группы, школа, журнал, Klasse, Klassenliste, Gruppe, classe, liste, groupe,"
    "clase, lista, grupo, curso"
)
NUMBERED_TITLE_WORDS = vocabulary(
    "year, table, team, room, term, period, page, list, стол, команда, страница"
)
# Headings over children who stand side by side: "Boys", "Table 1" and "Owls".
SEXES = vocabulary(
    "boys, girls, boy, girl, male, female, males, females, мальчики, девочки, хлопці, хлопчики, дівчата,"
    "дівчатка, Jungen, Jungs, Buben, Mädchen, garçons, filles, niños, niñas, chicos, chicas, meninos,"
    "meninas, maschi, femmine, jongens, meisjes, chłopcy, dziewczynki, dziewczęta, dziewczyny, chlapci,"
    "dívky, fiúk, lányok"
)
GROUPS = vocabulary(
    "group, table, team, set, class, year, row, house, grade, room, группа, подгруппа, стол, команда, ряд,"
    "класс, вариант, група, Gruppe, Tisch, Klasse, groupe, équipe, classe, grupo, mesa, equipo, clase, turma,"
    "gruppo, groep, grupa, klasa, skupina, třída, csoport"
)
GROUP_NAMES = vocabulary(
    "red, blue, green, yellow, orange, purple, pink, reds, blues, greens, yellows, morning, afternoon,"
    "monday, tuesday, wednesday, thursday, friday, am, pm, circles, squares, triangles, stars, owls, foxes,"
    "larks, robins, wrens, otters, badgers, hedgehogs, squirrels, rabbits, lions, tigers, bears, pandas,"
    "penguins, dolphins, bees, butterflies, ladybirds, frogs, красные, синие, зелёные, жёлтые, rot, blau,"
    "grün, gelb, rouge, bleu, vert, jaune, rojo, azul, verde, amarillo, cp, ce, cm, gs"
)
NOT_GIVEN = vocabulary("n/a, none, null, same, нет")
NOT_NAMES = vocabulary(
    "male, female, boy, girl, yes, no, true, false, present, absent, active, student, муж, жен, да, нет"
)
